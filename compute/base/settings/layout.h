#pragma once

// <vector> brings <compare>, which Qt 6.4's moc cannot parse as a file's first header.
#include <cstdint>
#include <vector>

namespace seedbed {

/// The coordinate that a layer is binned along: z for a barrel, r for a disc.
enum class Axis { Z, R };

constexpr const char* nameOf(Axis axis) {
    return axis == Axis::Z ? "z" : "r";
}

struct LayerKey {
    std::uint64_t volumeId = 0;
    std::uint64_t layerId = 0;

    auto operator<=>(const LayerKey&) const = default;
};

/// One (volume, layer) pair of the input, with the extent of its hits along its axis, both ends included.
struct Layer {
    std::uint64_t volumeId = 0;
    std::uint64_t layerId = 0;
    Axis axis = Axis::Z;
    float min = 0;
    float max = 0;

    LayerKey key() const { return {volumeId, layerId}; }
    bool operator==(const Layer&) const = default;
};

/// The layers in rising order of their ids; a layer's number is its position here. It is the same for every event.
using Layout = std::vector<Layer>;

} // namespace seedbed
