#pragma once

#include "compute/cluster/shard.h"
#include "compute/pipeline/run.h"

namespace seedbed {

/// saveResult, with the two files that make the folder a shard. `request` was run on the shard's share of `wholeRun`,
/// and `staged` is for `folder`.
Summary saveShard(const Result& result, const RunRequest& request, Shard shard, EventRange wholeRun,
                  StagedResult& staged, const std::filesystem::path& folder, const std::stop_token& stop = {});

} // namespace seedbed
