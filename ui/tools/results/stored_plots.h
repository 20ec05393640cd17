#pragma once

#include "compute/engine/results/stored_result.h"
#include "ui/pages/fold/fold_scene.h"

namespace seedbed::ui {

std::vector<Headline> storedHeadlines(const StoredResult& result);

/// The plots that the result's tables give. It reads those tables, so it is for a worker.
std::vector<TitledPlot> storedPlots(const StoredResult& result, const std::stop_token& stop);

} // namespace seedbed::ui
