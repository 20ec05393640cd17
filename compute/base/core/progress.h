#pragma once

#include "compute/base/core/error.h"

#include <functional>

namespace seedbed {

/// How a long job is watched and stopped. Both parts may be left empty.
struct Progress {
    std::stop_token stop;
    std::function<void(std::size_t done, std::size_t total)> listener; ///< called on the job's threads

    /// Throws Cancelled if the job was asked to stop.
    void report(std::size_t done, std::size_t total) const {
        throwIfStopped(stop);
        if (listener)
            listener(done, total);
    }
};

} // namespace seedbed
