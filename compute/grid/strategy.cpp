#include "compute/grid/strategy.h"

#include "compute/device/stream.h"

#include <array>

namespace seedbed {
namespace {

// On an H200, 1,000 TrackML events at 16 × 64 spend 0.15, 0.39, 0.32, 0.70 and 0.27 ms in the classes that they fill.
// The next larger class takes a tenth to a quarter more, 32 registers in place of 40 take 5% more, and 12 or 16 hits
// for each work-item gain under 4%.
constexpr std::array<SizeClass, 7> nvidiaClasses{
    {{128, 8, 40}, {256, 8, 40}, {384, 8, 40}, {512, 8, 40}, {768, 8, 40}, {1024, 8, 32}, {1024, 12, 64}}};
// Every usable device runs groups of 256.
constexpr std::array<SizeClass, 2> portableClasses{{{256, 8}, {256, 64}}};

constexpr std::uint64_t mostPackedCells = 0x7fff; // `local` keeps a hit's cell in 15 bits
/// `mixed` gives a layer one work-group, which leaves most of a device idle when there is one huge layer.
constexpr std::uint64_t largestMixedLayer = 1 << 16;

/// The words left when the kernels' own variables and the driver have had theirs.
std::uint64_t spareLocalWords(const DeviceInfo& device) {
    return device.localBytes / 4 - (device.hasPtx ? 64 : 576);
}

} // namespace

std::span<const SizeClass> sizeClasses(const DeviceInfo& device) {
    return device.hasPtx ? std::span<const SizeClass>(nvidiaClasses) : portableClasses;
}

std::uint64_t localWords(GridLoad load) {
    return roundUp(std::max(load.largestLayer + mostLayerPadding, divideUp(load.cellsPerLayer, 2)), 4);
}

GridLoad capacityOf(Strategy strategy, const DeviceInfo& device) {
    constexpr std::uint64_t any = std::numeric_limits<std::uint64_t>::max();
    const std::uint64_t words = spareLocalWords(device);
    if (strategy == Strategy::Local)
        return {std::min(2 * words, mostPackedCells),
                std::min<std::uint64_t>(words - mostLayerPadding, sizeClasses(device).back().capacity())};
    return {strategy == Strategy::Mixed ? words : any, any};
}

bool fits(Strategy strategy, GridLoad load, const DeviceInfo& device) {
    const GridLoad capacity = capacityOf(strategy, device);
    return load.cellsPerLayer <= capacity.cellsPerLayer && load.largestLayer <= capacity.largestLayer;
}

Strategy chooseStrategy(GridLoad load, const DeviceInfo& device) {
    // A CPU's local memory is ordinary memory, so staging through it gains nothing.
    if (device.prefersSerialLoops())
        return Strategy::Global;
    if (fits(Strategy::Local, load, device))
        return Strategy::Local;
    return fits(Strategy::Mixed, load, device) && load.largestLayer <= largestMixedLayer ? Strategy::Mixed
                                                                                         : Strategy::Global;
}

} // namespace seedbed
