#pragma once

#include "compute/base/core/progress.h"
#include "compute/engine/results/stored_result.h"

namespace seedbed {

/// Writes the result that one run over all the shards' events would have written. It reads no hits, and holds no
/// table of events in memory: those are only in `out`. Progress counts files.
///
/// Each of `folders` is a shard, or has shards directly in it. Throws an Error, and writes nothing, if any shard is
/// missing, repeated, unfinished, damaged or of a different study.
Result mergeShards(std::span<const std::filesystem::path> folders, const std::filesystem::path& out,
                   Overwrite overwrite, const Progress& progress = {});

} // namespace seedbed
