#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace seedbed {

/// The tightest limit on memory of this process's control groups and of those above them, in version 1 or 2. That is
/// how containers and batch systems confine a job. `root` is the folder that holds proc and sys.
std::optional<std::uint64_t> controlGroupMemoryLimit(const std::filesystem::path& root = "/");
/// The same for their quota of processor time, rounded up to whole cores.
std::optional<std::uint64_t> controlGroupCoreLimit(const std::filesystem::path& root = "/");

} // namespace seedbed
