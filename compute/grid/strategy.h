#pragma once

#include "compute/device/device_info.h"
#include "compute/grid/settings.h"

#include <span>

namespace seedbed {

/// What decides which strategies a device can run.
struct GridLoad {
    std::uint64_t cellsPerLayer = 0;
    std::uint64_t largestLayer = 0; ///< in hits
};

/// `local` reads a layer from the aligned row before it, which may be so many rows earlier.
constexpr std::uint32_t mostLayerPadding = 7;

/// A launch shape of the `local` strategy, for layers of up to `capacity()` hits.
struct SizeClass {
    std::uint32_t groupSize = 0;
    std::uint32_t items = 0;     ///< a multiple of 4
    std::uint32_t registers = 0; ///< NVIDIA's cap for each work-item, which sets how many groups share a unit

    std::uint32_t capacity() const { return groupSize * items - mostLayerPadding; }
};

/// By rising capacity.
std::span<const SizeClass> sizeClasses(const DeviceInfo& device);

/// The local memory that a launch of `local` needs, in words.
std::uint64_t localWords(GridLoad load);

/// The largest load that a strategy can take on this device.
GridLoad capacityOf(Strategy strategy, const DeviceInfo& device);
bool fits(Strategy strategy, GridLoad load, const DeviceInfo& device);

/// What `auto` stands for.
Strategy chooseStrategy(GridLoad load, const DeviceInfo& device);

} // namespace seedbed
