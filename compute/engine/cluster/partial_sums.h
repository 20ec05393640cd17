#pragma once

#include "compute/engine/run/run_totals.h"
#include "compute/engine/run/summary.h"

namespace seedbed {

/// What a merge needs of a shard besides its tables of events. Nothing in it is rounded, and it stands in for the
/// input, which the merge does not read.
struct PartialSums {
    RunTotals totals;
    Summary summary; ///< without the warnings that follow from the totals
    Table layers;
    Table modules;     ///< without rows unless the job needs it; `hits` are the shard's own
    Schema foldSchema; ///< of the table that is folded
};

/// The bytes of shard.cbor.
std::string encode(const PartialSums& sums);
/// For bytes whose checksum has been seen to be right.
PartialSums decodePartialSums(std::string_view bytes);

} // namespace seedbed
