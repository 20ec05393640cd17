#pragma once

#include "compute/engine/cluster/shard.h"
#include "compute/engine/results/save_result.h"
#include "compute/engine/run/run.h"

namespace seedbed {

/// saveResult, with the two files that make the folder a shard. `request` was run on the shard's share of `wholeRun`.
Summary saveShard(const Result& result, RunRequest request, Shard shard, EventRange wholeRun, StagedResult& staged,
                  const std::stop_token& stop = {});

} // namespace seedbed
