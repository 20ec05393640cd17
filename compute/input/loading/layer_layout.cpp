#include "compute/input/loading/layer_layout.h"

#include "compute/base/core/text.h"
#include "compute/input/loading/layer_axes.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

using Spreads = std::map<LayerKey, LayerSpread>;

std::string nameOf(const LayerKey& key) {
    return fmt::format("volume {}, layer {}", key.volumeId, key.layerId);
}

Layer layerAlong(Axis axis, const LayerKey& key, const LayerSpread& spread) {
    Extent extent = spread.hits == 0 ? Extent{0, 0} : spread.along(axis);
    if (extent.min == extent.max) {
        constexpr float largest = std::numeric_limits<float>::max();
        extent = {std::min(extent.min - 1, std::nextafter(extent.min, -largest)),
                  std::max(extent.max + 1, std::nextafter(extent.max, largest))};
    }
    return {key.volumeId, key.layerId, axis, extent.min, extent.max};
}

Layout measuredLayout(std::span<const LayerSpread> withHits, const Spreads& spreads, const LayerHints& hints,
                      std::vector<std::string>& warnings) {
    const std::vector<JudgedAxis> judged = judgeAxes(withHits);
    std::map<LayerKey, Axis> axes = hints.declared;
    std::vector<LayerKey> guessed;
    for (std::size_t i = 0; i < withHits.size(); ++i) {
        const LayerKey key = withHits[i].key;
        if (judged[i].evidence != AxisEvidence::OwnHits && hints.fromGeometry.contains(key))
            axes.emplace(key, hints.fromGeometry.at(key));
        else if (axes.emplace(key, judged[i].axis).second && judged[i].evidence == AxisEvidence::None)
            guessed.push_back(key);
    }
    if (!guessed.empty())
        warnings.push_back(fmt::format("The axis of {} is a guess from a track or two (the first is {}). Give a "
                                       "geometry in input.detector, or set grid.axis.",
                                       counted(guessed.size(), "layer"), nameOf(guessed.front())));
    Layout layout;
    for (const auto& [key, axis] : axes)
        layout.push_back(layerAlong(axis, key, spreads.at(key)));
    return layout;
}

void checkStoredLayout(const Layout& layout, Spreads spreads, std::vector<std::string>& warnings) {
    std::vector<LayerKey> exceeded;
    for (const Layer& layer : layout) {
        const auto found = spreads.extract(layer.key());
        if (found &&
            (found.mapped().along(layer.axis).min < layer.min || found.mapped().along(layer.axis).max > layer.max))
            exceeded.push_back(found.key());
    }
    for (const auto& [key, spread] : spreads)
        if (spread.hits > 0)
            throw InputError(
                fmt::format("input.layout lacks {}, which has {}", nameOf(key), counted(spread.hits, "hit")),
                "Add that layer, or remove input.layout to take the layers from the hits");
    if (!exceeded.empty())
        warnings.push_back(fmt::format("Hits lie past the extent that input.layout gives in {} (the first is {}). "
                                       "They go to the edge bins.",
                                       counted(exceeded.size(), "layer"), nameOf(exceeded.front())));
}

} // namespace

void requireFewLayers(std::size_t count) {
    constexpr std::size_t mostLayers = 1 << 16;
    if (count > mostLayers)
        throw InputError(fmt::format("The input has {} or more, and the limit is {}", counted(count, "layer"),
                                     withCommas(mostLayers)),
                         "Check input.columns.layer and input.columns.volume");
}

void layOut(Dataset& data, std::span<const LayerSpread> layers, const LayerHints& hints) {
    Spreads spreads;
    for (const auto& [key, axis] : hints.declared)
        spreads[key] = {key};
    for (const LayerSpread& layer : layers)
        spreads[layer.key] = layer;
    requireFewLayers(spreads.size());
    if (hints.stored)
        checkStoredLayout(*hints.stored, spreads, data.warnings);
    data.layout = hints.stored ? *hints.stored : measuredLayout(layers, spreads, hints, data.warnings);
    for (const Layer& layer : data.layout) {
        const LayerKey key = layer.key();
        data.otherAxis.push_back(layerAlong(layer.axis == Axis::Z ? Axis::R : Axis::Z, key, spreads[key]));
        data.layerHits.push_back(spreads[key].hits);
    }
}

} // namespace seedbed
