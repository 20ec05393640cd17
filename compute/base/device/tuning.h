// How each job is divided among a device's work-items. No value here changes a result.
#pragma once

#include "compute/base/device/device_info.h"

#include <span>

namespace seedbed {

/// The items that a work-group holds at once.
struct WorkTile {
    std::uint32_t groupSize = 0;
    std::uint32_t itemsPerWorkItem = 0;
    std::uint32_t registers = 0; ///< NVIDIA's cap for each work-item, which sets how many groups share a unit; or 0

    std::uint64_t size() const { return std::uint64_t{groupSize} * itemsPerWorkItem; }
};

/// Of the kernels for reduce, scan, compact and sort.
enum class KernelFamily {
    Serial,   ///< CPUs: a work-item for each long run
    Groups,   ///< any GPU: a work-group for each run, and no group waits for another
    LookBack, ///< NVIDIA: single-pass scan and sort, and otherwise as Groups
};

struct PrimitiveTuning {
    KernelFamily family = KernelFamily::Groups;
    std::uint32_t groupSize = 0; ///< a power of two
    std::uint32_t mostRuns = 0;
    std::uint64_t shortestRun = 0;
    std::uint64_t shortestSortRun = 0;

    std::uint64_t mostToMergePerByte = 0; ///< of key; longer inputs get a radix sort
    WorkTile mergeTile;                   ///< powers of two
    std::uint32_t mergeWays = 0;          ///< a power of two

    WorkTile scanTile;
    WorkTile sortTile;
    WorkTile wideSortTile;      ///< for 64-bit keys
    std::uint32_t patience = 0; ///< how often a tile asks for an earlier one's total before working it out
};

/// For finding a column's range, and tallying it by groups.
struct TallyTuning {
    std::uint32_t runs = 0;              ///< the work-groups that share the rows
    std::uint32_t shortestRun = 0;       ///< in rows
    std::uint64_t bytesForCopies = 0;    ///< of a small table, in local memory
    std::uint32_t fewestRowsToSort = 0;  ///< by window
    std::uint32_t windowGroups = 0;      ///< over all windows in local memory
    std::uint32_t sharePerWorkItem = 0;  ///< of the rows or limbs in an average piece
    std::uint64_t cacheBytes = 0;        ///< a table up to this size stays in the cache unaided
    std::uint64_t cachedWindowBytes = 0; ///< the most for a window of a larger one
};

struct GridTuning {
    std::span<const WorkTile> sizeClasses; ///< of the `local` strategy, by rising size; items are multiples of 4
    std::uint32_t mixedGroupSize = 0;
    std::uint64_t largestMixedLayer = 0; ///< that `auto` gives to one work-group, in hits
};

struct TripletTuning {
    std::uint32_t preparers = 0; ///< the work-items that prepare one layer's hits; a power of two
    std::uint32_t groupSize = 0; ///< those that search around one middle hit: 1 or 32
    std::uint32_t registers = 0; ///< as in WorkTile
    std::uint32_t groups = 0;
    std::uint32_t pairRoom = 0;   ///< at first
    std::uint32_t stepBudget = 0; ///< of the first launch, which should see a full event through
    double speedInCores = 0;      ///< of the whole device, for estimates of time
};

/// A step is a look at one hit.
struct LinkTuning {
    std::uint32_t mostStepsAlone = 0; ///< a hit that needs more is crowded, and gets a work-group
    std::uint32_t groupSize = 0;
    std::uint32_t tileSide = 0;       ///< the hits of each side that a work-group pairs at once
    std::uint32_t pairsPerStep = 0;   ///< that a work-group tries in a step's time
    std::uint64_t stepsPerLaunch = 0; ///< few enough for a run to be cancelled between launches
    double stepsPerSecond = 0;        ///< for estimates of time
};

struct FollowTuning {
    std::uint32_t groupSize = 0;
    std::uint32_t registers = 0; ///< as in WorkTile
    std::uint32_t fitRegisters = 0;
    std::uint32_t workItems = 0; ///< that fill the device. Fewer seeds are spaced out, so that fewer run in lockstep
    std::uint32_t roomPerLaunch = 0; ///< seeds × the room for each one's hits
    std::uint32_t sliceItems = 0;    ///< whole groups, and few enough to be cancelled between
    std::uint32_t firstRoom = 0;     ///< the most that a seed's hits get at first
};

struct Tuning {
    PrimitiveTuning primitives;
    TallyTuning tally;
    GridTuning grid;
    TripletTuning triplets;
    LinkTuning links;
    FollowTuning follow;
};

Tuning tuningFor(const DeviceInfo& info);

/// The compiler's option for a cap on registers, after a space. Empty for no cap.
std::string registerOption(std::uint32_t registers);

} // namespace seedbed
