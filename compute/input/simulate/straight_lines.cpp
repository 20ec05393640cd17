#include "compute/input/simulate/straight_lines.h"

#include "compute/base/core/repeatable.h"

#include <cmath>

namespace seedbed {

std::vector<std::vector<LayerOnLine>> layersOnLines(const Description& description) {
    constexpr int lineCount = 41;
    const ParticleGun& gun = description.particles;
    std::vector<std::vector<LayerOnLine>> lines(lineCount);
    for (int i = 0; i < lineCount; ++i) {
        const double cotTheta = repeatable::sinh(std::lerp(gun.etaLow, gun.etaHigh, (i + 0.5) / lineCount));
        for (const ExampleLayer& layer : description.layers) {
            const double radius = layer.isDisc() ? layer.position / cotTheta : layer.position;
            if (const double along = layer.isDisc() ? radius : radius * cotTheta;
                layer.from < along && along < layer.to)
                lines[i].push_back({&layer, radius});
        }
        std::ranges::stable_sort(lines[i], {}, &LayerOnLine::radius);
    }
    return lines;
}

double expectedHits(const Description& description) {
    const std::vector<std::vector<LayerOnLine>> lines = layersOnLines(description);
    double hits = 0;
    for (const std::vector<LayerOnLine>& line : lines)
        for (const auto& [layer, radius] : line)
            if (!layer->isPassive())
                hits += layer->efficiency * (1 + layer->overlap) * (1 + layer->noise.value_or(description.noise));
    return hits / static_cast<double>(lines.size()) * description.particles.count;
}

} // namespace seedbed
