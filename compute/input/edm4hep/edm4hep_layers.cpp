#include "compute/input/edm4hep/edm4hep_layers.h"

#include "compute/input/archives/text_file.h"
#include "compute/input/edm4hep/edm4hep_cell_id.h"
#include "compute/input/layers/infer_layers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace seedbed::edm4hep {
namespace {

/// How the cellIDs of ePIC's trackers start.
constexpr std::string_view eicEncoding = "system:8,layer:4";
constexpr std::int64_t volumesOnOneSide = 1000, firstVolumeBesideSystems = 10'000, layersOnOneSide = 100'000;

/// The fields that place a collection's hits.
struct PlacingFields {
    std::optional<BitField> system, side, superlayer, layer, module;
};

/// The simulation records the encoding, and digitisers seldom copy it.
std::string_view encodingOf(const Collection& collection, const Contents& contents) {
    if (!collection.encoding.empty())
        return collection.encoding;
    const Column& cellIds = contents.hits.table["cell_id"];
    if (std::ranges::all_of(collection.rows, [&](std::uint32_t row) { return cellIds.integer(row) == 0; }))
        return {};
    for (const std::uint32_t source : contents.sourcesOf(collection))
        if (!contents.collections[source].encoding.empty())
            return contents.collections[source].encoding;
    return contents.isEic() ? eicEncoding : "";
}

PlacingFields placingFieldsOf(const Collection& collection, const Contents& contents, const Place& place) {
    const std::string_view encoding = encodingOf(collection, contents);
    const std::optional<CellIdFields> fields = parseCellIdEncoding(encoding);
    if (!fields)
        throw InputError(place,
                         fmt::format("describes the cellID of {} as {}, which is no list of bit fields",
                                     collection.name, excerpt(encoding)),
                         "Write the file again, or leave this collection out with input.collections");
    const auto firstOf = [&](std::initializer_list<const char*> names) -> std::optional<BitField> {
        for (const char* name : names)
            if (fields->contains(name))
                return fields->at(name);
        return std::nullopt;
    };
    return {firstOf({"system", "subdet", "volume"}), firstOf({"side", "barrel"}), firstOf({"superlayer"}),
            firstOf({"layer", "disk", "disc"}), firstOf({"module"})};
}

/// The groups that gaps across an axis leave, if each could be a layer along that axis.
std::optional<std::vector<LayerShape>> layersAlong(Axis axis, std::vector<ZrPoint> points) {
    constexpr float leastGap = 1.5F, leastGapShare = 0.03F, beamPipeRadius = 20;
    const std::size_t across = axis == Axis::Z ? 1 : 0;
    std::ranges::sort(points, {}, [&](const ZrPoint& point) { return point[across]; });
    std::vector<LayerShape> shapes;
    for (const ZrPoint& point : points) {
        if (shapes.empty() ||
            point[across] - shapes.back().max[across] > std::max(leastGap, leastGapShare * std::abs(point[across])))
            shapes.emplace_back();
        shapes.back() = unionOf(shapes.back(), {.min = point, .max = point, .hits = 1});
    }
    const auto isLayer = [&](LayerShape shape) {
        // Central tracks cross all barrels at much the same z, where no disc lies unless it reaches the beam.
        if (axis == Axis::R && shape.min[1] > 2 * std::abs(shape.min[0]) + beamPipeRadius)
            return false;
        shape.min[1 - across] = -INFINITY; // few hits need not show how long it is
        return shape.isThin();
    };
    return std::ranges::all_of(shapes, isLayer) ? std::optional(shapes) : std::nullopt;
}

/// A barrel's radius in mm, or a disc's distance from z = 0 with a digit for its side.
std::int64_t layerIdOf(const LayerShape& shape, Axis axis) {
    const float z = (shape.min[0] + shape.max[0]) / 2, r = (shape.min[1] + shape.max[1]) / 2;
    return axis == Axis::Z ? std::llround(r) : (z < 0 ? 2 : 1) * layersOnOneSide + std::llround(std::abs(z));
}

/// A collection is most often all barrels or all discs, which even a few hits can show.
std::vector<std::int64_t> layersByPosition(const Table& hits, Shape named) {
    const std::vector<ZrPoint> points = zrPointsOf(hits, {});
    std::vector<ZrPoint> finite;
    std::ranges::copy_if(points, std::back_inserter(finite),
                         [](const ZrPoint& point) { return std::isfinite(point[0]) && std::isfinite(point[1]); });
    const auto barrels = named == Shape::Disc ? std::nullopt : layersAlong(Axis::Z, finite);
    const auto discs = named == Shape::Barrel ? std::nullopt : layersAlong(Axis::R, finite);
    const bool areBarrels = barrels && (!discs || barrels->size() <= discs->size());
    const std::vector<LayerShape> shapes = areBarrels ? *barrels : discs ? *discs : findLayerShapes(finite);

    std::vector<std::int64_t> ids(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto holder = std::ranges::find_if(shapes, [&](const LayerShape& shape) {
            const auto [z, r] = points[i];
            return z >= shape.min[0] && z <= shape.max[0] && r >= shape.min[1] && r <= shape.max[1];
        });
        if (holder != shapes.end())
            ids[i] = layerIdOf(*holder, areBarrels ? Axis::Z : discs ? Axis::R : holder->axis());
    }
    return ids;
}

/// Detectors far along the beam are planes across it, whatever they are called.
Shape shapeOf(const Collection& collection, const Table& positions) {
    constexpr float farForward = 10;
    const auto isFarForward = [](const ZrPoint& point) { return std::abs(point[0]) > farForward * point[1]; };
    return collection.shape == Shape::Unknown && std::ranges::all_of(zrPointsOf(positions, {}), isFarForward)
               ? Shape::Disc
               : collection.shape;
}

std::int64_t volumeOf(std::uint64_t cellId, const PlacingFields& fields, std::int64_t withoutSystem) {
    const std::int64_t side = fields.side ? fields.side->of(cellId) : 0;
    return (fields.system ? fields.system->of(cellId) : withoutSystem) + (side < 0 ? 2 : side) * volumesOnOneSide;
}

std::int64_t layerOf(std::uint64_t cellId, const BitField& layer, const std::optional<BitField>& superlayer) {
    return layer.of(cellId) + (superlayer ? superlayer->of(cellId) << std::min(layer.width, 32) : 0);
}

} // namespace

HitLayers findLayers(const Contents& contents, std::span<const std::uint32_t> rows, const Place& place) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> byCollection; // places in `rows`
    for (std::uint32_t i = 0; i < rows.size(); ++i)
        byCollection[contents.collectionOf(rows[i])].push_back(i);
    const bool mayHaveSystems =
        contents.isEic() ||
        std::ranges::any_of(contents.collections, [](const Collection& some) { return !some.encoding.empty(); });
    const Table& all = contents.hits.table;
    const Table positions = Table{{"x", all["x"]}, {"y", all["y"]}, {"z", all["z"]}}.gather(rows);
    const auto cellIds = all["cell_id"].values<std::uint64_t>();

    HitLayers found;
    std::vector<std::int64_t> volumes(rows.size()), layers(rows.size()), modules(rows.size());
    bool hasModules = false;
    for (const auto& [index, own] : byCollection) {
        const Collection& collection = contents.collections[index];
        const PlacingFields fields = placingFieldsOf(collection, contents, place);
        const Table ownPositions = positions.gather(own);
        const Shape shape = shapeOf(collection, ownPositions);
        const std::vector<std::int64_t> placed =
            fields.layer ? std::vector<std::int64_t>() : layersByPosition(ownPositions, shape);
        hasModules = hasModules || fields.module;
        for (std::size_t k = 0; k < own.size(); ++k) {
            const std::uint32_t i = own[k];
            const std::uint64_t cellId = cellIds[rows[i]];
            volumes[i] = volumeOf(cellId, fields, (mayHaveSystems ? firstVolumeBesideSystems : 0) + index);
            layers[i] = fields.layer ? layerOf(cellId, *fields.layer, fields.superlayer) : placed[k];
            modules[i] = fields.module ? fields.module->of(cellId) : 0;
            const LayerKey key{static_cast<std::uint64_t>(volumes[i]), static_cast<std::uint64_t>(layers[i])};
            if (!fields.layer)
                found.axes.emplace(key, layers[i] < layersOnOneSide ? Axis::Z : Axis::R);
            else if (shape != Shape::Unknown && volumes[i] >= 0 && layers[i] >= 0)
                found.axes.emplace(key, shape == Shape::Barrel ? Axis::Z : Axis::R);
        }
    }
    found.ids = {{"volume_id", std::move(volumes)}, {"layer_id", std::move(layers)}};
    if (hasModules)
        found.ids.set("module_id", std::move(modules));
    return found;
}

} // namespace seedbed::edm4hep
