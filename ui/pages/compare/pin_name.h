#pragma once

#include "compute/pipeline/job.h"
#include "ui/state/scenario_list.h"

namespace seedbed::ui {

/// What sets it apart: another program's file, or its changes from our first pin. That one is named by its changes
/// from its preset, or else by the preset.
std::string suggestedPinName(const PreviewInput& input, const std::vector<Pin>& pins, const Job& job);

} // namespace seedbed::ui
