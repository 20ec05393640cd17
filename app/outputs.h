#pragma once

#include "app/options.h"
#include "compute/base/core/trace.h"
#include "compute/engine/results/destination.h"

#include <memory>

namespace seedbed::app {

/// Protects all that the study names, and the files that the study came from.
WriteGuard guardOf(const Options& options, const Study& study);

/// Throws InputError if `--trace` or `--uhi` may not be written, or if two options name one file.
void requireRoomForFiles(const Options& options, const WriteGuard& guard);

/// The same, and for a result with these tables if there is an `--out`. It needs no data, so call it first.
void requireRoomForOutputs(const Options& options, const Study& study, std::span<const TableId> tables);

/// Throws InputError if the file's folder does not exist.
void requireFolderOf(const std::filesystem::path& file);

/// Calls `work` with a trace, or with null if `path` is empty. The trace of a failed run is written too.
/// requireRoomForFiles() has held the path against the input.
template <class Work>
void withTraceFile(const std::string& path, const Work& work) {
    if (path.empty())
        return work(std::shared_ptr<Trace>());
    const Destination file(path, OutputKind::Trace, {});
    const auto trace = std::make_shared<Trace>();
    try {
        work(trace);
    } catch (...) {
        file.write(trace->toChromeJson());
        throw;
    }
    file.write(trace->toChromeJson());
}

} // namespace seedbed::app
