#pragma once

#include "compute/analysis/sweep/sweep.h"

namespace seedbed {

struct FastestGrid {
    Sweep sweep;         ///< of `grid.bins` against `grid.phi_bins`, with each point's least time
    Study study;         ///< the one given, with the fastest sizes
    double ms = 0;       ///< with those sizes
    double formerMs = 0; ///< with the given ones
};

/// Times grids of many sizes under the study's cuts, and then the quickest few again. The study's own sizes stay
/// unless others are quicker. The seeds are the same for all. Throws Cancelled, or an Error if the study cannot run.
FastestGrid findFastestGrid(const Study& study, std::shared_ptr<const Dataset> data, EventRange events,
                            const Device* device, const Progress& progress = {}, const SweepWatcher& watcher = {});

} // namespace seedbed
