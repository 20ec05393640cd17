#pragma once

#include <functional>
#include <optional>
#include <stop_token>

namespace seedbed::python {

/// Calls `work` without the GIL. Only the calling thread can run Python's signal handlers, so the work gets a thread of
/// its own. If a handler raises, as Ctrl-C's does, the work is stopped, and that exception goes on.
void runInterruptibly(const std::function<void(const std::stop_token&)>& work);

/// The same for work that gives a value.
template <class Work>
auto interruptible(const Work& work) {
    std::optional<decltype(work(std::stop_token()))> result;
    runInterruptibly([&](const std::stop_token& stop) { result = work(stop); });
    return std::move(*result);
}

/// For Python's exit. It stops the calls of daemon threads, which then never return: Python would end such a thread by
/// unwinding it, and that aborts the process.
void abandonOtherThreads();

} // namespace seedbed::python
