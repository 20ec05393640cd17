#include "compute/analysis/design/derivation.h"
#include "compute/base/core/error.h"
#include "compute/base/core/rounding.h"
#include "compute/base/core/text.h"
#include "compute/input/tables/table_file.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/tracks/tracker_model.h"
#include "kernels/stages/tracks/layer_census.h"

#include <fmt/core.h>

#include <bitset>
#include <numbers>

namespace seedbed {
namespace {

constexpr std::size_t coverageSectors = 16;

/// Sums over the hits of one layer.
struct LayerHitSums {
    double hits = 0;
    double depth = 0;
    double varianceAround = 0;
    double varianceAlong = 0;
    std::bitset<coverageSectors> sectors; ///< of φ, that have a hit
};

std::vector<LayerHitSums> sumHitsOfLayers(const Derivation& derivation, const TrackerModel& model) {
    const Beam beam = derivation.data.beam;
    std::vector<LayerHitSums> sums(model.layers.size());
    for (const std::shared_ptr<const Event>& event : derivation.events) {
        const auto column = [&](std::string_view name) { return realsOf(event->hits, name); };
        const auto variances = [&](std::string_view name) { return column(model.usesHitVariances ? name : ""); };
        const std::vector<float> x = column("x"), y = column("y"), z = column("z"), around = variances("var_local0"),
                                 inR = variances(varianceRColumn), inZ = variances(varianceZColumn);
        for (std::size_t layer = 0; layer + 1 < event->layerStarts.size(); ++layer) {
            LayerHitSums& sum = sums[layer];
            for (std::uint32_t row = event->layerStarts[layer]; row < event->layerStarts[layer + 1]; ++row) {
                const shared::TrackHit hit = shared::placedHit(
                    {x[row] - beam.x, y[row] - beam.y, z[row], around[row], inR[row], inZ[row]}, &model.layers[layer]);
                const double turns = std::atan2(hit.y, hit.x) / (2 * std::numbers::pi) + 1;
                ++sum.hits;
                sum.depth += hit.depth;
                sum.varianceAround += hit.varianceU;
                sum.varianceAlong += shared::varianceAlongLayer(hit);
                sum.sectors.set(static_cast<std::size_t>(turns * coverageSectors) % coverageSectors);
            }
        }
    }
    return sums;
}

InputError undescribable(const std::string& why) {
    return {why + ", and only barrels and discs around the beam can be described",
            "Check input.columns.layer and input.beam, or write example.layers by hand"};
}

void requireBarrelsAndDiscs(const Derivation& derivation, const TrackerModel& model,
                            std::span<const LayerHitSums> sums) {
    const Layout& layout = derivation.data.layout;
    std::bitset<coverageSectors> sectors;
    for (std::size_t i = 0; i < layout.size(); ++i) {
        const TrackLayer& layer = model.layers[i];
        sectors |= sums[i].sectors;
        if (sums[i].hits > 0 && layer.halfDepth > (layer.isDisc ? layer.to : layer.position) / 2)
            throw undescribable(fmt::format("The hits of volume {}, layer {} fill {:.0f} mm in {}", layout[i].volumeId,
                                            layout[i].layerId, 2 * layer.halfDepth, layer.isDisc ? "z" : "r"));
    }
    constexpr std::size_t fewestHitsInLayer = 10;
    const std::uint64_t hits = countHits(derivation.data, {0, derivation.events.size()});
    if (!derivation.data.geometry && hits < fewestHitsInLayer * layout.size())
        throw InputError(fmt::format("The input has {} in {}, too few to show their sizes", counted(hits, "hit"),
                                     counted(layout.size(), "layer")),
                         "Give more events, or a geometry in input.detector");
    if (sectors.any() && sectors.count() <= coverageSectors / 4)
        throw undescribable("All hits lie to one side of the z axis, as in a telescope");
}

double toTenthsOfMm(double length) {
    return std::round(10 * length) / 10;
}

/// A tube or a disc of `tracks.passive` may have no end, and gets the detector's.
ExampleLayer describedLayer(const TrackLayer& layer, const LayerHitSums& sum, bool isPassive, double reach) {
    const double to = std::clamp<double>(std::max(layer.to, -layer.from), 1, std::max(reach, 1.0));
    ExampleLayer described{.axis = layer.isDisc ? Axis::R : Axis::Z,
                           .position = toTenthsOfMm(sum.hits > 0 ? sum.depth / sum.hits : layer.position),
                           .to = toTenthsOfMm(to),
                           .material = withDigits(3, layer.material)};
    described.from = layer.isDisc ? toTenthsOfMm(std::min<double>(layer.from, described.to - 1)) : -described.to;
    const auto sigma = [&](double variances, double usual) {
        return withDigits(3, std::clamp(sum.hits > 0 ? std::sqrt(variances / sum.hits) : usual, 1e-4, 100.0));
    };
    if (!isPassive)
        described.resolution = {sigma(sum.varianceAround, layer.sigmaAround),
                                sigma(sum.varianceAlong, layer.sigmaAlong)};
    return described;
}

/// Takes off the least share of a barrel or a disc that lets the one end on the other.
void endOnEachOther(ExampleLayer& barrel, ExampleLayer& disc) {
    const double z = std::abs(disc.position), r = barrel.position;
    const double ofBarrel = 1 - z / barrel.to, inside = (r - disc.from) / (disc.to - disc.from);
    if (barrel.isPassive() != disc.isPassive() ? barrel.isPassive() : ofBarrel < std::min(inside, 1 - inside))
        barrel.from = -(barrel.to = z);
    else
        (inside < 0.5 ? disc.from : disc.to) = r;
}

/// Real layers have depth, and interleave where thin ones would cross. The rows rise by r, and then by z.
std::size_t separateLayers(std::vector<ExampleLayer>& layers) {
    std::size_t changes = 0;
    for (std::size_t row = 0; row < layers.size(); ++row) {
        for (std::size_t before = 0; before < row; ++before) {
            if (!layersOverlap(layers[row], layers[before]))
                continue;
            ++changes;
            if (layers[row].axis == layers[before].axis)
                layers[row].position = toTenthsOfMm(layers[before].position + leastLayerGap);
            else
                endOnEachOther(layers[before], layers[row]);
        }
    }
    return changes;
}

bool idsSuitADescription(const Layer& layer) {
    constexpr std::uint64_t highest = 65535;
    return layer.volumeId > 0 && layer.volumeId <= highest && layer.layerId <= highest;
}

void noteLayers(Derivation& derivation, std::span<const LayerHitSums> sums, std::size_t separated) {
    const auto isPartial = [](const LayerHitSums& sum) {
        return sum.hits >= 6 * coverageSectors && sum.sectors.count() + 1 < coverageSectors;
    };
    std::vector<std::string>& notes = derivation.notes;
    notes.emplace_back("The layers' materials and resolutions are those that the tracker took for this data. To have "
                       "measured ones, run Measure from data, or `seedbed measure`, first.");
    if (const auto partial = std::ranges::count_if(sums, isPartial); partial > 0)
        notes.push_back(fmt::format("All layers go round the beam, though the data has {} covering only a part of φ.",
                                    counted(partial, "layer")));
    if (separated > 0)
        notes.push_back(fmt::format("Layers would overlap in {}, and are shortened or moved by {} mm there.",
                                    counted(separated, "place"), leastLayerGap));
}

} // namespace

void deriveLayers(Derivation& derivation) {
    const Layout& layout = derivation.data.layout;
    const TrackerModel model = modelTracker(derivation.study, derivation.data);
    const std::size_t firstPassive = model.layers.size() - derivation.study[settings::passiveLayers].size();
    const std::vector<LayerHitSums> sums = sumHitsOfLayers(derivation, model);
    double reachInR = 0, reachInZ = 0;
    std::size_t sensitive = 0;
    for (const std::uint32_t i : model.order) {
        if (const TrackLayer& layer = model.layers[i]; i < firstPassive) {
            const double along = std::max(layer.to, -layer.from), across = std::abs(layer.position);
            reachInR = std::max(reachInR, layer.isDisc ? along : across);
            reachInZ = std::max(reachInZ, layer.isDisc ? across : along);
            ++sensitive;
        }
    }
    if (sensitive < 3 || sensitive > mostExampleLayers)
        throw InputError(fmt::format("The input has {}, and a description takes from 3 to {}",
                                     counted(sensitive, "layer"), withCommas(mostExampleLayers)),
                         "Name the column of layers in input.columns.layer, or give a geometry in input.detector");
    requireBarrelsAndDiscs(derivation, model, sums);

    std::vector<ExampleLayer>& layers = derivation.description.layers;
    layers.clear();
    const bool keepsIds = std::ranges::all_of(layout, idsSuitADescription);
    for (const std::uint32_t i : model.order) {
        ExampleLayer& layer = layers.emplace_back(
            describedLayer(model.layers[i], sums[i], i >= firstPassive, model.layers[i].isDisc ? reachInR : reachInZ));
        derivation.sources.push_back(sums[i].hits > 0 ? std::optional(i) : std::nullopt);
        if (keepsIds && i < layout.size()) {
            layer.volumeId = layout[i].volumeId;
            layer.layerId = layout[i].layerId;
        }
    }
    noteLayers(derivation, sums, separateLayers(layers));
}

} // namespace seedbed
