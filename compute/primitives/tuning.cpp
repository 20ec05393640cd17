#include "compute/primitives/tuning.h"

#include <algorithm>
#include <bit>

namespace seedbed::primitives {
namespace {

/// A launch costs about 0.03 ms on PoCL, so a run is worth at least that much work.
Tuning cpuTuning(const DeviceInfo& info) {
    return {.path = Path::Serial,
            .groupSize = 1,
            .mostRuns = 4 * info.computeUnits,
            .shortestRun = 1 << 18,
            .shortestSortRun = 1 << 13};
}

/// Modest enough for any GPU: 256 work-items at most, and under 20 KiB of local memory. Times are from an H200.
Tuning gpuTuning(const DeviceInfo& info) {
    const auto groupSize = static_cast<std::uint32_t>(std::bit_floor(std::min<std::size_t>(info.maxWorkGroup, 256)));
    return {.path = Path::Groups,
            .groupSize = groupSize,
            // Sum of 2^27 words: 8 runs for each unit 0.128 ms, 16 runs 0.125, 64 runs 0.125.
            .mostRuns = 16 * info.computeUnits,
            .shortestRun = 2048,
            .shortestSortRun = 2048,
            // Merging and look-back, 50-bit keys: 0.051 and 0.105 ms for 50,000; 0.105 and 0.100 ms for 250,000.
            // 16-bit keys: 0.040 and 0.043 ms for 50,000.
            .mostToMergePerByte = 1 << 15,
            // 50,000 50-bit keys: 0.044 to 0.045 ms with 1, 2 or 4 items for each work-item.
            .mergeTile = {groupSize, 4},
            // 50,000 50-bit keys: 4 ways 0.051 ms, 8 ways 0.059, 16 ways 0.075.
            .mergeWays = 4};
}

/// Times are from an H200, for 2^27 items.
Tuning nvidiaTuning(const DeviceInfo& info) {
    Tuning tuning = gpuTuning(info);
    tuning.path = Path::LookBack;
    // Sum: 16 runs for each unit 0.1259 ms, 32 runs 0.1245, 64 runs 0.1257.
    tuning.mostRuns = 32 * info.computeUnits;
    // 256 × 16 0.292 ms, 256 × 32 0.280, 512 × 32 0.287.
    tuning.scanTile = {256, 32};
    // 384 × 20 3.78 ms, 384 × 23 3.56, 512 × 15 3.77. It fills the 48 KiB of local memory.
    tuning.sortTile = {384, 23};
    // 2^24 pairs: 256 × 16 1.52 ms, 384 × 11 1.41, 320 × 14 1.49.
    tuning.wideSortTile = {384, 11};
    // Far beyond a tile's usual wait, since giving up is slow: a scan of 2^24 took 1.8 ms with a patience of 3.
    tuning.patience = 1 << 14;
    return tuning;
}

} // namespace

Tuning tuningFor(const DeviceInfo& info) {
    if (info.prefersSerialLoops())
        return cpuTuning(info);
    return info.hasPtx ? nvidiaTuning(info) : gpuTuning(info);
}

} // namespace seedbed::primitives
