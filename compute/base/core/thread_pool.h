#pragma once

#include <cstddef>
#include <functional>

namespace seedbed {

/// Calls `work` on this thread, and on up to `helperCount` others that sleep between calls, since starting a thread can
/// cost more than its share of an edit. Others join only while no call has returned, so each call must go on until
/// nothing is left to begin. Returns when all have. `work` must not throw.
///
/// oneTBB 2021.8 is as fast on two cores, but its spinning takes 23% more processor time over loops of 0.3 ms. It also
/// leaves a forked child with one thread, and aborts at the system's limit of threads.
void runWithHelpers(std::size_t helperCount, const std::function<void()>& work);

} // namespace seedbed
