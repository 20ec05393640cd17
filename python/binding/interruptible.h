#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <future>
#include <stop_token>

namespace seedbed::python {

/// Calls `work(stop)` without the GIL. Only the calling thread can run Python's signal handlers, so the work gets a
/// thread of its own. If a handler raises, as Ctrl-C's does, the work is stopped, and that exception goes on.
template <class Work>
auto interruptible(const Work& work) {
    std::stop_source source;
    auto done = std::async(std::launch::async, std::cref(work), source.get_token());
    const auto endsSoon = [&] {
        const nanobind::gil_scoped_release others;
        return done.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
    };
    while (!endsSoon()) {
        if (PyErr_CheckSignals() == 0)
            continue;
        source.request_stop();
        while (!endsSoon()) {
        }
        throw nanobind::python_error();
    }
    return done.get();
}

} // namespace seedbed::python
