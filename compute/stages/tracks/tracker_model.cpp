#include "compute/stages/tracks/tracker_model.h"

#include "compute/base/settings/row_reader.h"
#include "compute/input/geometry/geometry.h"
#include "compute/input/simulate/description.h"
#include "compute/stages/misalign/sensors.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/tracks/detector_settings.h"

#include <numbers>

namespace seedbed {
namespace {

constexpr Range anyPlace{-settings::largestDetector, settings::largestDetector};
constexpr Range anyRadius{0, settings::largestDetector};

/// The extents of a layer along its axis and across it.
struct LayerOutline {
    Layer along;
    Layer across;
    bool hasHits = false;
    bool isPlaced = false; ///< by its hits or its modules
};

void widen(Layer& extent, const Layer& by) {
    extent.min = std::min(extent.min, by.min);
    extent.max = std::max(extent.max, by.max);
}

/// The layout's layers, and then those that only the geometry has. Modules show the parts that no hit has fallen on.
std::vector<LayerOutline> outlinesOf(const Dataset& data) {
    std::vector<LayerOutline> outlines;
    outlines.reserve(data.layout.size());
    for (std::size_t i = 0; i < data.layout.size(); ++i)
        outlines.push_back({data.layout[i], data.otherAxis[i], data.layerHits[i] > 0, data.layerHits[i] > 0});
    if (!data.geometry || !data.geometry->idsAreShared || data.hitsOffModule > 0)
        return outlines;
    const Layout along = layoutOf(*data.geometry);
    const Layout across = layoutOf(*data.geometry, LayerAxes::Other);
    for (std::size_t i = 0; i < along.size(); ++i) {
        const LayerOutline ofModules{along[i], across[i], false, true};
        const auto same = std::ranges::lower_bound(data.layout, along[i].key(), {}, &Layer::key);
        if (same == data.layout.end() || same->key() != along[i].key()) {
            outlines.push_back(ofModules);
        } else if (LayerOutline& outline = outlines[same - data.layout.begin()]; !outline.hasHits) {
            outline = ofModules;
        } else if (outline.along.axis == along[i].axis) {
            widen(outline.along, along[i]);
            widen(outline.across, across[i]);
        }
    }
    return outlines;
}

/// Pixels near the beam, and beyond them strips that grow with the radius. Errors that are too wide cost little.
std::vector<double> usualResolution(double radius) {
    constexpr double pixel = 0.03;
    return {pixel, radius <= 200 ? pixel : radius / 300};
}

/// `simulated` are an example's layers.
TrackLayer plainLayer(const Study& study, const LayerOutline& outline, std::span<const ExampleLayer> simulated) {
    const bool isDisc = outline.along.axis == Axis::R;
    const auto own = std::ranges::find(simulated, outline.along.key(), &ExampleLayer::key);
    const bool isKnown = own != simulated.end() && !own->isPassive();
    const std::vector<double> resolution = study[settings::hitResolution].value_or(
        isKnown ? std::vector{own->resolution->around, own->resolution->along}
                : usualResolution((isDisc ? outline.along : outline.across).min));
    const double material = study[settings::layerMaterial].value_or(isKnown ? own->material : settings::usualMaterial);
    return {.position = (outline.across.min + outline.across.max) / 2,
            .halfDepth = (outline.across.max - outline.across.min) / 2,
            .from = outline.along.min,
            .to = outline.along.max,
            .activeFrom = outline.along.min,
            .activeTo = outline.along.max,
            .phiHalfWidth = INFINITY,
            .material = static_cast<float>(material),
            .sigmaAround = static_cast<float>(resolution[0]),
            .sigmaAlong = static_cast<float>(resolution[1]),
            .isDisc = isDisc,
            .isSensitive = outline.hasHits};
}

std::optional<std::pair<double, double>> spanIn(const RowReader& row, const std::string& name, Range range) {
    const auto ends = row.pair(name, range);
    if (ends && ends->first >= ends->second)
        row.refuse(name + " is empty. Give its lower end first.");
    return ends;
}

void applyLayerRow(const RowReader& row, std::span<const LayerOutline> outlines, std::span<TrackLayer> layers) {
    constexpr double turn = 2 * std::numbers::pi;
    row.allowOnly({"volume_id", "layer_id", "resolution", "material", "active", "phi"});
    const auto resolution = row.pair("resolution", settings::hitResolution.range);
    const auto material = row.number("material", settings::layerMaterial.range);
    const auto active = spanIn(row, "active", anyPlace);
    const auto phi = spanIn(row, "phi", {-7, 7});
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        const bool inVolume = row.picks("volume_id", outlines[i].along.volumeId);
        if (!row.picks("layer_id", outlines[i].along.layerId) || !inVolume)
            continue;
        TrackLayer& layer = layers[i];
        layer.material = static_cast<float>(material.value_or(layer.material));
        if (resolution)
            std::tie(layer.sigmaAround, layer.sigmaAlong) = *resolution;
        if (active)
            std::tie(layer.activeFrom, layer.activeTo) = *active;
        if (phi) {
            const double width = phi->second - phi->first;
            layer.phiMiddle = static_cast<float>(std::remainder(phi->first + width / 2, turn));
            layer.phiHalfWidth = width < turn ? static_cast<float>(width / 2) : INFINITY;
        }
    }
}

TrackLayer passiveLayer(const RowReader& row) {
    const bool isDisc = row.has("z");
    if (!row.has("material") || isDisc == row.has("r"))
        row.refuse("It is neither a tube nor a disc. Give its material, and either r or z.");
    row.allowOnly(isDisc ? std::vector<std::string>{"z", "r_min", "r_max", "material"}
                         : std::vector<std::string>{"r", "half_z", "material"});
    const double to = row.number(isDisc ? "r_max" : "half_z", anyRadius).value_or(anyRadius.high);
    const double from = isDisc ? row.number("r_min", anyRadius).value_or(0) : -to;
    if (from >= to)
        row.refuse(isDisc ? "It is empty. Put r_max above r_min." : "It is empty. Put half_z above 0.");
    return {.position = static_cast<float>(isDisc ? *row.number("z", anyPlace) : *row.number("r", anyRadius)),
            .from = static_cast<float>(from),
            .to = static_cast<float>(to),
            .phiHalfWidth = INFINITY,
            .material = static_cast<float>(*row.number("material", settings::layerMaterial.range)),
            .isDisc = isDisc};
}

TrackLayer passiveLayer(const ExampleLayer& simulated) {
    return {.position = static_cast<float>(simulated.position),
            .from = static_cast<float>(simulated.from),
            .to = static_cast<float>(simulated.to),
            .phiHalfWidth = INFINITY,
            .material = static_cast<float>(simulated.material),
            .isDisc = simulated.isDisc()};
}

void rankLayers(TrackerModel& model, std::span<const LayerOutline> outlines) {
    for (std::uint32_t i = 0; i < model.layers.size(); ++i)
        if (i >= outlines.size() || outlines[i].isPlaced)
            model.order.push_back(i);
    std::ranges::stable_sort(
        model.order, {}, [&](std::uint32_t i) { return std::pair(model.layers[i].isDisc, model.layers[i].position); });
    for (int rank = 0; const std::uint32_t i : model.order) {
        model.layers[i].rank = rank++;
        model.barrelCount += model.layers[i].isDisc ? 0 : 1;
    }
}

} // namespace

DetectorExtent extentOf(const Dataset& data) {
    DetectorExtent extent;
    for (std::size_t i = 0; i < data.layout.size(); ++i) {
        if (data.layerHits[i] == 0)
            continue;
        const bool isDisc = data.layout[i].axis == Axis::R;
        const Layer& inR = isDisc ? data.layout[i] : data.otherAxis[i];
        const Layer& inZ = isDisc ? data.otherAxis[i] : data.layout[i];
        extent = {std::max<double>(extent.r, inR.max), std::min<double>(extent.zFrom, inZ.min),
                  std::max<double>(extent.zTo, inZ.max)};
    }
    return extent;
}

shared::MaterialModel materialModelOf(const Study& study) {
    const auto read = [&](const Setting<double>& setting) { return static_cast<float>(study[setting]); };
    return {.massSquared = shared::squared(read(settings::particleMass)),
            .energyLoss = read(settings::energyLoss),
            .leastInversePSquared = fieldOf(study) == 0 ? 1 / shared::squared(read(settings::assumedMostP)) : 0};
}

TrackerModel modelTracker(const Study& study, const Dataset& data) {
    TrackerModel model{.field = planField(study, extentOf(data)),
                       .material = materialModelOf(study),
                       .usesHitVariances = study[settings::useHitVariances]};
    const std::vector<LayerOutline> outlines = outlinesOf(data);
    const std::vector<ExampleLayer> simulated =
        exampleOf(study) ? descriptionOf(study).layers : std::vector<ExampleLayer>();
    for (const LayerOutline& outline : outlines)
        model.layers.push_back(plainLayer(study, outline, simulated));
    for (std::size_t i = 0; const SettingRow& row : study[settings::trackLayers])
        applyLayerRow({settings::trackLayers, row, i++}, outlines, model.layers);
    for (std::size_t i = 0; const SettingRow& row : study[settings::passiveLayers])
        model.layers.push_back(passiveLayer(RowReader(settings::passiveLayers, row, i++)));
    for (const ExampleLayer& layer : simulated)
        if (layer.isPassive())
            model.layers.push_back(passiveLayer(layer));
    if (!data.layout.empty()) // a layer that is known to be off makes no holes
        for (std::size_t i = 0; const float efficiency : planSensors(study, data).layers)
            model.layers[i++].isSensitive &= efficiency > 0;
    rankLayers(model, outlines);
    model.assumedQOverPt = static_cast<float>(1 / study[settings::assumedPt]);
    return model;
}

} // namespace seedbed
