#pragma once

#include "compute/cluster/shard.h"
#include "compute/pipeline/run.h"
#include "compute/stored/save_result.h"

namespace seedbed {

/// saveResult, with the two files that make the folder a shard. `request` was run on the shard's share of `wholeRun`.
Summary saveShard(const Result& result, RunRequest request, Shard shard, EventRange wholeRun, StagedResult& staged,
                  const std::stop_token& stop = {});

} // namespace seedbed
