// shard.json, which says what a result folder is a shard of and what its files must hold, and finding a run's shards.
#pragma once

#include "compute/base/core/files.h"
#include "compute/engine/cluster/identity.h"
#include "compute/engine/cluster/shard.h"
#include "compute/engine/results/result_folder.h"

namespace seedbed {

constexpr int shardFormat = 2;

struct FileSeal {
    std::uint64_t bytes = 0;
    std::string checksum;

    bool operator==(const FileSeal&) const = default;
};

struct ShardRecord {
    RunIdentity run;
    std::size_t index = 0;
    int format = shardFormat;
    std::map<std::string, FileSeal> files; ///< those that a merge reads, by name
};

/// Reads a file of any size once, passing its pieces to `sink` if there is one. Throws InputError or Cancelled.
FileSeal sealOf(const std::filesystem::path& file, const std::stop_token& stop, const ByteSink& sink = {});

/// Reads one of a shard's files into `sink`, then throws InputError unless it was what the record says.
void readSealed(const std::filesystem::path& folder, const ShardRecord& record, const std::string& name,
                const std::stop_token& stop, const ByteSink& sink = {});

std::string toJson(const ShardRecord& record);
/// Throws InputError if the file is damaged or of another format.
ShardRecord readShardRecord(const std::filesystem::path& file);

/// The record of a shard that is finished, and whose files have their sizes. Throws InputError for any other folder.
ShardRecord openShard(const std::filesystem::path& folder);

struct FoundShard {
    std::filesystem::path folder;
    ShardRecord record;
};

/// Every shard of one run, in order. Each folder is a shard, or has shards directly in it. Throws an Error that names
/// the shards that are unfinished, damaged, of another run, repeated or missing.
std::vector<FoundShard> gatherShards(std::span<const std::filesystem::path> folders);

} // namespace seedbed
