#pragma once

#include "compute/base/device/tuning.h"
#include "compute/stages/grid/settings.h"

namespace seedbed {

/// What decides which strategies a device can run.
struct GridLoad {
    std::uint64_t cellsPerLayer = 0;
    std::uint64_t largestLayer = 0; ///< in hits
};

/// `local` reads a layer from the aligned row before it, which may be so many rows earlier.
constexpr std::uint32_t mostLayerPadding = 7;

/// The most hits in a layer that a size class of `local` takes.
inline std::uint64_t hitCapacity(WorkTile sizeClass) {
    return sizeClass.size() - mostLayerPadding;
}

/// The local memory that a launch of `local` needs, in words.
std::uint64_t localWords(GridLoad load);

/// The largest load that a strategy can take on this device.
GridLoad capacityOf(Strategy strategy, const DeviceInfo& device);
bool fits(Strategy strategy, GridLoad load, const DeviceInfo& device);

/// What `auto` stands for.
Strategy chooseStrategy(GridLoad load, const DeviceInfo& device);

} // namespace seedbed
