#pragma once

#include "compute/engine/cluster/shard.h"
#include "compute/engine/results/cbor.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/run.h"
#include "compute/engine/run/summary.h"
#include "compute/engine/scheduling/run_totals.h"

namespace seedbed {

/// What a merge needs of a shard besides its tables of events. Nothing in it is rounded, and it stands in for the
/// input, which the merge does not read.
struct PartialSums {
    RunTotals totals;
    Summary summary;                           ///< without its job, its inputs, and all that follows from the totals
    std::vector<InputFile> inputs;             ///< its share of the run's
    std::vector<std::uint64_t> inputPositions; ///< where they stand among those
    Schema foldSchema;                         ///< of the table that is folded
};

/// Reads a shard.cbor whose checksum has been seen to be right. All goes by name, so what is unknown is passed over.
PartialSums decodePartialSums(std::string_view bytes, int format);

/// Gives the shard.cbor of format 1, in which everything went by position, the names of format 2.
Cbor migrateShardSums(Cbor sums);

/// saveResult, with the two files that make the folder a shard. `request` was run on the shard's share of `wholeRun`.
Summary saveShard(const Result& result, RunRequest request, Shard shard, EventRange wholeRun, StagedResult& staged,
                  const std::stop_token& stop = {});

} // namespace seedbed
