#pragma once

#include "compute/engine/cluster/shard_record.h"

namespace seedbed {

struct FoundShard {
    std::filesystem::path folder;
    ShardRecord record;
};

/// Every shard of one run, in order. Each folder is a shard, or has shards directly in it. Throws an Error that names
/// the shards that are unfinished, damaged, of another run, repeated or missing.
std::vector<FoundShard> gatherShards(std::span<const std::filesystem::path> folders);

} // namespace seedbed
