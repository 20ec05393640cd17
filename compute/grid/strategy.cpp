#include "compute/grid/strategy.h"

#include "compute/device/stream.h"

#include <array>
#include <cstdlib>
#include <sstream>

namespace seedbed {
namespace {

constexpr std::array<SizeClass, 6> nvidiaClasses{
    {{128, 8, 40}, {256, 8, 40}, {384, 8, 40}, {512, 8, 40}, {1024, 8, 32}, {1024, 12, 64}}};
// Every usable device runs groups of 256.
constexpr std::array<SizeClass, 2> portableClasses{{{256, 8}, {256, 64}}};

constexpr std::uint64_t mostPackedCells = 0xffff; // `local` keeps a hit's cell in 16 bits
constexpr std::uint64_t endMarks = 4;             // the words that `local` puts after a layer's keys
/// `mixed` gives a layer one work-group, which leaves most of a device idle when there is one huge layer.
constexpr std::uint64_t largestMixedLayer = 1 << 16;

/// The words left when the kernels' own variables and the driver have had theirs.
std::uint64_t spareLocalWords(const DeviceInfo& device) {
    return device.localBytes / 4 - (device.hasPtx ? 64 : 576);
}

} // namespace

std::span<const SizeClass> sizeClasses(const DeviceInfo& device) {
    if (const char* sweep = std::getenv("SWEEP_CLASSES")) {
        static std::vector<SizeClass> classes;
        static std::string parsed;
        if (parsed != sweep) {
            parsed = sweep;
            classes.clear();
            std::istringstream in(sweep);
            for (SizeClass c; in >> c.groupSize >> c.items >> c.registers;)
                classes.push_back(c);
        }
        return classes;
    }
    return device.hasPtx ? std::span<const SizeClass>(nvidiaClasses) : portableClasses;
}

std::uint64_t localWords(GridLoad load) {
    return roundUp(std::max(load.largestLayer + endMarks, divideUp(load.cellsPerLayer, 2)), 4);
}

GridLoad capacityOf(Strategy strategy, const DeviceInfo& device) {
    constexpr std::uint64_t any = std::numeric_limits<std::uint64_t>::max();
    const std::uint64_t words = spareLocalWords(device);
    if (strategy == Strategy::Local)
        return {std::min(2 * words, mostPackedCells),
                std::min<std::uint64_t>(words - endMarks, sizeClasses(device).back().capacity())};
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
