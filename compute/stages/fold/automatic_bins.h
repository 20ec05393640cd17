// No batch knows the range of all the rows. So each sorts its rows into fixed, fine bins, whose edges are all the
// numbers of a few decimal digits. Those merge exactly, and the final edges are then chosen from among them.
#pragma once

#include "compute/stages/fold/plan.h"

namespace seedbed {

/// What a batch groups an automatic key by.
const KeyBins& fineBinsOf(const FoldKey& key);

/// Gives an automatic key its binning, and returns the aggregates with their fine bins joined into those.
Aggregates settleBins(FoldKey& key, std::size_t index, const Aggregates& aggregates);

} // namespace seedbed
