#pragma once

#include <cstdint>
#include <string_view>

namespace seedbed {

/// The program's version, such as "1.2.0".
std::string_view version();

/// The host memory that this process can count on: the machine's, or less under a cgroup or `ulimit -v`.
std::uint64_t hostMemoryBytes();

} // namespace seedbed
