// Times are in ms on an H200, for 2^27 items, unless they say otherwise. A value without one is a modest guess.
// Numbers that size a kernel's own arrays do not depend on the vendor, and stand in that kernel.
#include "compute/base/device/tuning.h"

#include "compute/base/device/opencl.h"

#include <fmt/core.h>

#include <array>

namespace seedbed {
namespace {

constexpr std::array<WorkTile, 2> portableSizeClasses{{{256, 8}, {256, 64}}};

/// For any GPU or accelerator that nothing below knows. It asks for 256 work-items at most, which every usable device
/// runs, and no work-group waits for another.
Tuning portableTuning(std::uint32_t units) {
    Tuning tuning;
    tuning.primitives = {.family = KernelFamily::Groups,
                         .groupSize = 256,
                         // Sum: 8 runs for each unit 0.128, 16 runs 0.125, 64 runs 0.125.
                         .mostRuns = 16 * units,
                         .shortestRun = 2048,
                         .shortestSortRun = 2048,
                         // Merging and look-back: 50,000 50-bit keys 0.051 and 0.105, 250,000 of them 0.105 and 0.100,
                         // and 50,000 16-bit keys 0.040 and 0.043.
                         .mostToMergePerByte = 1 << 15,
                         // 50,000 50-bit keys: 0.044 to 0.045 with 1, 2 or 4 items for each work-item.
                         .mergeTile = {256, 4},
                         // The same keys: 4 ways 0.051, 8 ways 0.059, 16 ways 0.075.
                         .mergeWays = 4};
    tuning.tally = {.runs = 8 * units, // 2^6 groups: 8 for each unit 0.335, 16 for each 0.359
                    .shortestRun = 2048,
                    .bytesForCopies = 16 << 10,  // 2^6 groups: 4 KiB 0.362, 16 KiB 0.345, 24 KiB 0.352
                    .fewestRowsToSort = 1 << 22, // unsorted, 2^15 groups take 2.13, and 2^24 take 7.98
                    .windowGroups = 12 * units,  // 2^15 groups: 12 for each unit 0.894, 24 for each 0.911
                    .sharePerWorkItem = 16,      // 2^15 groups: 8 rows 0.949, 16 rows 0.911, 32 rows 0.908
                    .cacheBytes = 32 << 20,
                    .cachedWindowBytes = 12 << 20}; // 2^24 groups: 4 MiB 3.02, 8 MiB 2.97, 16 MiB 2.99
    tuning.grid = {.sizeClasses = portableSizeClasses, .mixedGroupSize = 256, .largestMixedLayer = 1 << 16};
    tuning.triplets = {.preparers = 256,
                       .groupSize = 32,
                       .groups = 32 * units,
                       .pairRoom = 512,
                       .stepBudget = 1 << 14,
                       .speedInCores = 4.0 * units};
    // One TrackML event, and one of example:tpc: 16 steps 0.84 and 0.22, 128 steps 0.82 and 0.18, 512 steps 1.03 and
    // 0.18.
    tuning.links = {.mostStepsAlone = 128,
                    .groupSize = 32,    // the TrackML event: 64 take 0.89, and 128 take 1.06
                    .tileSide = 256,    // 128 take 0.82 too, and 512 take 0.89
                    .pairsPerStep = 16, // with open windows, it tries 2.3 × 10^12 pairs a second
                    .stepsPerLaunch = 1ULL << 33,
                    .stepsPerSecond = 1e9 * units};
    tuning.follow = {.groupSize = 32,
                     .workItems = 256 * units,
                     .roomPerLaunch = (1 << 18) * units,
                     .sliceItems = (1 << 13) * units,
                     .firstRoom = 256};
    return tuning;
}

// Each class is a launch, whose start and end cost about 0.02. 1,000 TrackML events take 1.75 at 16 × 64 and 2.55 at
// 64 × 256 in these; 1.81 and 2.54 without the first; 1.77 and 2.58 with another of 512 × 12.
constexpr std::array<WorkTile, 4> nvidiaSizeClasses{{{128, 12, 48}, {256, 12, 48}, {640, 12, 48}, {1024, 12, 64}}};

/// From Volta on.
Tuning nvidiaTuning(std::uint32_t units) {
    Tuning tuning = portableTuning(units);
    tuning.primitives.family = KernelFamily::LookBack;
    // Sum: 16 runs for each unit 0.1259, 32 runs 0.1245, 64 runs 0.1257.
    tuning.primitives.mostRuns = 32 * units;
    // 256 × 16 0.292, 256 × 32 0.280, 512 × 32 0.287.
    tuning.primitives.scanTile = {256, 32};
    // 384 × 20 3.78, 384 × 23 3.56, 512 × 15 3.77. It fills the 48 KiB of local memory.
    tuning.primitives.sortTile = {384, 23};
    // 2^24 pairs: 256 × 16 1.52, 384 × 11 1.41, 320 × 14 1.49.
    tuning.primitives.wideSortTile = {384, 11};
    // Far beyond a tile's usual wait, since giving up is slow: a scan of 2^24 took 1.8 with a patience of 3.
    tuning.primitives.patience = 1 << 14;
    tuning.grid.sizeClasses = nvidiaSizeClasses;
    // One TrackML event takes 0.05 less than with 256.
    tuning.triplets.preparers = 1024;
    // So a unit holds all its 32 work-groups. An event of a batch takes 8% more with 24, and 32% more with 16.
    tuning.triplets.registers = 64;
    // A work-group takes about 250 steps, and 0.22, for each TrackML event.
    tuning.triplets.stepBudget = 1 << 16;
    // A TrackML event of a batch takes 5% more with no cap, 2% more with 128 registers, and 2% more with 80.
    // Alone, it takes 0.15 less with no cap.
    tuning.follow.registers = 96;
    // Its fit: no cap 0.22, 168 registers 0.22, 128 registers 0.19.
    tuning.follow.fitRegisters = 128;
    return tuning;
}

/// A CPU keeps the portable values for the strategies that a user can force on it.
Tuning cpuTuning(std::uint32_t cores) {
    Tuning tuning = portableTuning(cores);
    // A launch costs about 0.03 on PoCL and an AMD EPYC, so a run is worth at least that much work.
    tuning.primitives = {.family = KernelFamily::Serial,
                         .groupSize = 1,
                         .mostRuns = 4 * cores,
                         .shortestRun = 1 << 18,
                         .shortestSortRun = 1 << 13};
    tuning.tally.runs = 4 * cores;
    tuning.tally.shortestRun = 1 << 15;
    tuning.triplets = {.preparers = 1,
                       .groupSize = 1,
                       .groups = cores,
                       .pairRoom = 4096,
                       .stepBudget = 1 << 22,
                       .speedInCores = 1.0 * cores};
    tuning.links = {.mostStepsAlone = 64,
                    .groupSize = 1,
                    .tileSide = 512,
                    .pairsPerStep = 16, // two Xeon cores try 1.4 × 10^9 pairs a second
                    .stepsPerLaunch = 1 << 26,
                    .stepsPerSecond = 5e7 * cores};
    // Twins in different launches may both go inward, so one launch takes all the seeds of a TrackML event.
    tuning.follow = {
        .groupSize = 1, .workItems = 1, .roomPerLaunch = 1 << 21, .sliceItems = (1 << 12) * cores, .firstRoom = 256};
    return tuning;
}

} // namespace

Tuning tuningFor(const DeviceInfo& info) {
    if (info.prefersSerialLoops())
        return cpuTuning(info.computeUnits);
    Tuning tuning = info.hasPtx ? nvidiaTuning(info.computeUnits) : portableTuning(info.computeUnits);
    // PoCL's compiler does not get through the work-groups' barriers in nested branches, whatever device it stands for.
    if (info.platform == poclPlatform)
        tuning.triplets = cpuTuning(info.computeUnits).triplets;
    return tuning;
}

std::string registerOption(std::uint32_t registers) {
    return registers == 0 ? "" : fmt::format(" -cl-nv-maxrregcount={}", registers);
}

} // namespace seedbed
