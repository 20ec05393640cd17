#pragma once

#include "compute/core/files.h"
#include "compute/core/trace.h"

#include <memory>

namespace seedbed::app {

/// Calls `work` with a trace, or with null if `path` is empty. The trace of a failed run is written too.
template <class Work>
void withTraceFile(const std::string& path, const Work& work) {
    if (path.empty())
        return work(std::shared_ptr<Trace>());
    const auto trace = std::make_shared<Trace>();
    try {
        work(trace);
    } catch (...) {
        writeFile(path, trace->toChromeJson());
        throw;
    }
    writeFile(path, trace->toChromeJson());
}

} // namespace seedbed::app
