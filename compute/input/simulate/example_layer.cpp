#include "compute/input/simulate/example_layer.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace seedbed {

ModuleGrid ExampleLayer::moduleGrid() const {
    if (modules)
        return *modules;
    // Pixel modules near the beam, and strip modules beyond.
    const double radius = isDisc() ? (from + to) / 2 : position;
    const double width = radius < 200 ? 16 : radius < 750 ? 48 : 60;
    const double length = radius < 200 ? 70 : 135;
    return {4 * static_cast<std::uint32_t>(std::clamp(1.6 * radius / width + 1, 4.0, 32.0)),
            static_cast<std::uint32_t>(std::clamp(std::round((to - from) / length), 1.0, 16.0))};
}

bool layersOverlap(const ExampleLayer& one, const ExampleLayer& other) {
    const auto spans = [](const ExampleLayer& layer, double place) { return layer.from < place && place < layer.to; };
    if (one.axis != other.axis)
        return spans(one, other.position) && spans(other, one.position);
    constexpr double rounding = 1e-9;
    return std::abs(one.position - other.position) < leastLayerGap - rounding && one.from < other.to &&
           other.from < one.to;
}

void nameNewLayers(std::vector<ExampleLayer>& layers) {
    std::map<std::uint32_t, std::uint32_t> highest; // layer of each volume
    for (const ExampleLayer& layer : layers)
        highest[layer.volumeId] = std::max(highest[layer.volumeId], layer.layerId);
    for (ExampleLayer& layer : layers) {
        if (layer.volumeId != 0)
            continue;
        layer.volumeId = layer.isPassive() ? 100 : !layer.isDisc() ? 2 : layer.position < 0 ? 1 : 3;
        layer.layerId = ++highest[layer.volumeId];
    }
}

} // namespace seedbed
