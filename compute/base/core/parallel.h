#pragma once

#include <cstddef>
#include <functional>

namespace seedbed {

/// The number of cores that this process may use.
std::size_t coreCount();

/// Calls `task` for each index below `count`, on all cores. If tasks throw, the lowest index's exception is
/// rethrown, so the error a user sees does not depend on timing. A nested call runs on its caller's thread.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same for runs of `runLength` indices, where one index would not repay a call. The last run may be shorter.
void parallelForRuns(std::size_t count, std::size_t runLength,
                     const std::function<void(std::size_t first, std::size_t end)>& task);

} // namespace seedbed
