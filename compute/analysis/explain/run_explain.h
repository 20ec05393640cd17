#pragma once

#include "compute/analysis/explain/explanation.h"
#include "compute/engine/run/run.h"

namespace seedbed {

/// Narrows a run down to one event, and perhaps to one particle of it.
struct ExplainFocus {
    std::optional<std::uint64_t> event; ///< its number; a particle needs it unless the run has one event
    std::optional<std::uint64_t> particle;
};

/// Runs a job that finds seeds, and says why its targets have none; for the job `tracks`, why they have no track.
/// Throws InputError if there is no truth, or the focus names what the run's events do not hold.
Result runExplain(RunRequest request, const ExplainFocus& focus, std::span<const Device> devices,
                  const Progress& progress = {});
Result runExplain(RunRequest request, const ExplainFocus& focus, const Device* device, const Progress& progress = {});

} // namespace seedbed
