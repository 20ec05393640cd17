#include "compute/stages/grid/strategy.h"

#include "compute/base/device/stream.h"

namespace seedbed {
namespace {

constexpr std::uint64_t mostPackedCells = 0x7fff; // `local` keeps a hit's cell in 15 bits

/// The words left when the kernels' own variables and the driver have had theirs.
std::uint64_t spareLocalWords(const DeviceInfo& device) {
    return device.localBytes / 4 - (device.hasPtx ? 64 : 576);
}

} // namespace

std::uint64_t localWords(GridLoad load) {
    return roundUp(std::max(load.largestLayer + mostLayerPadding, divideUp(load.cellsPerLayer, 2)), 4);
}

GridLoad capacityOf(Strategy strategy, const DeviceInfo& device) {
    constexpr std::uint64_t any = std::numeric_limits<std::uint64_t>::max();
    const std::uint64_t words = spareLocalWords(device);
    if (strategy == Strategy::Local)
        return {std::min(2 * words, mostPackedCells),
                std::min(words - mostLayerPadding, hitCapacity(tuningFor(device).grid.sizeClasses.back()))};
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
    // `mixed` gives a layer one work-group, which leaves most of a device idle when there is one huge layer.
    const bool hasHugeLayer = load.largestLayer > tuningFor(device).grid.largestMixedLayer;
    return fits(Strategy::Mixed, load, device) && !hasHugeLayer ? Strategy::Mixed : Strategy::Global;
}

} // namespace seedbed
