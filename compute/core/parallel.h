#pragma once

#include <cstddef>
#include <functional>

namespace seedbed {

/// The number of cores that this process may use.
std::size_t coreCount();

/// Calls `task` for each index below `count`, on all cores. If tasks throw, the lowest index's exception is
/// rethrown, so the error a user sees does not depend on timing. A nested call runs on its caller's thread.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

} // namespace seedbed
