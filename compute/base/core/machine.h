#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace seedbed {

/// The program's version, such as "1.2.0".
std::string_view version();

/// The host memory that this process can count on: the machine's, or less under a cgroup or `ulimit -v`.
std::uint64_t hostMemoryBytes();

/// For a program that works out much the same results again and again. The allocator then keeps up to 64 MiB of freed
/// memory, since taking its pages from the system anew can double an edit's time.
void keepFreedMemory();

/// Call before long arithmetic on a thread. A library can leave the upper halves of the AVX registers in use, and new
/// threads inherit that. Recent Intel cores then stall at every call from baseline x86-64 code into the maths library.
void clearVectorState();

/// The tightest limit on memory of this process's control groups and of those above them, in version 1 or 2. That is
/// how containers and batch systems confine a job. `root` is the folder that holds proc and sys.
std::optional<std::uint64_t> controlGroupMemoryLimit(const std::filesystem::path& root = "/");
/// The same for their quota of processor time, rounded up to whole cores.
std::optional<std::uint64_t> controlGroupCoreLimit(const std::filesystem::path& root = "/");

} // namespace seedbed
