#pragma once

#include "compute/stages/outside/outside_lists.h"
#include "compute/stages/outside/settings.h"

namespace seedbed {

class Pipeline;

ResultChecks resultChecksOf(const Study& study);

/// The study must name such results.
const OutsideLists& outsideListsOf(Pipeline& pipeline, ResultKind kind);

/// All that a run of the selected events would warn of, about the outside results among these stages.
std::vector<std::string> outsideWarnings(Pipeline& pipeline, const Stages& among);

} // namespace seedbed
