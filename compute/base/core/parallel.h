#pragma once

#include <cstddef>
#include <functional>

namespace seedbed {

/// The number of cores that this process may use.
std::size_t coreCount();

/// Calls `task` for each index below `count`, on all cores. If tasks throw, the lowest index's exception is
/// rethrown, so the error a user sees does not depend on timing. A nested call has its task's share of the cores.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same for runs of `runLength` indices, where one index would not repay a call. The last run may be shorter.
void parallelForRuns(std::size_t count, std::size_t runLength,
                     const std::function<void(std::size_t first, std::size_t end)>& task);

/// Calls `work` on this thread, and on up to `helperCount` others that sleep between calls, since starting a thread can
/// cost more than its share of an edit. Others join only while no call has returned, so each call must go on until
/// nothing is left to begin. Returns when all have. `work` must not throw.
///
/// oneTBB 2021.8 is as fast on two cores, but its spinning takes 23% more processor time over loops of 0.3 ms. It also
/// leaves a forked child with one thread, and aborts at the system's limit of threads.
void runWithHelpers(std::size_t helperCount, const std::function<void()>& work);

} // namespace seedbed
