#pragma once

#include "compute/device/device_info.h"

namespace seedbed::primitives {

/// The family of kernels that suits a device.
enum class Path {
    Serial,   ///< CPUs: a work-item for each long run
    Groups,   ///< any GPU: a work-group for each run, and no group waits for another
    LookBack, ///< NVIDIA: single-pass scan and sort, and otherwise as Groups
};

/// The items that a work-group holds at once.
struct Tile {
    std::uint32_t groupSize = 0;
    std::uint32_t itemsPerWorkItem = 0;

    std::uint64_t size() const { return std::uint64_t{groupSize} * itemsPerWorkItem; }
};

/// How the primitives divide their work. No value here changes a result.
struct Tuning {
    Path path = Path::Groups;
    std::uint32_t groupSize = 0; ///< a power of two
    std::uint32_t mostRuns = 0;
    std::uint64_t shortestRun = 0;
    std::uint64_t shortestSortRun = 0;

    std::uint64_t mostToMergePerByte = 0; ///< of key; longer inputs get a radix sort
    Tile mergeTile{};                     ///< powers of two
    std::uint32_t mergeWays = 0;          ///< a power of two

    Tile scanTile{};
    Tile sortTile{};
    Tile wideSortTile{};        ///< for 64-bit keys
    std::uint32_t patience = 0; ///< how often a tile asks for an earlier one's total before working it out
};

Tuning tuningFor(const DeviceInfo& info);

} // namespace seedbed::primitives
