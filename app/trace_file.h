#pragma once

#include "compute/base/core/trace.h"
#include "compute/engine/results/destination.h"

#include <memory>

namespace seedbed::app {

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
