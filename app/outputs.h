#pragma once

#include "app/options.h"
#include "compute/engine/results/destination.h"

namespace seedbed::app {

/// Protects all that the study names, and the files that the study came from.
WriteGuard guardOf(const Options& options, const Study& study);

/// Throws InputError if `--trace` or `--uhi` may not be written, or if two options name one file.
void requireRoomForFiles(const Options& options, const WriteGuard& guard);

/// The same, and for a result with these tables if there is an `--out`. It needs no data, so call it first.
void requireRoomForOutputs(const Options& options, const Study& study, std::span<const TableId> tables);

/// Throws InputError if the file's folder does not exist.
void requireFolderOf(const std::filesystem::path& file);

} // namespace seedbed::app
