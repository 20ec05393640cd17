#include "compute/input/layers/infer_layers.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/input/geometry/geometry.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace seedbed {
namespace {

constexpr std::size_t hitsThatShowALayer = 5, hitsThatShowADetector = 100;
constexpr std::string_view betterThanInferring = "Give a geometry in input.detector, or set input.columns.layer.";
constexpr double tolerableUnclearShare = 0.05;
constexpr std::size_t mostTelescopePlanes = 64;
/// A hit past the end of a layer, which the sample may not have reached, is nearer to it than one that is beside it.
constexpr float weightAcross = 10;

/// A position that is not finite is at the origin, so that every hit gets a layer.
std::vector<Vector3> positionsOf(const Table& hits) {
    const auto x = hits["x"].values<float>(), y = hits["y"].values<float>(), z = hits["z"].values<float>();
    std::vector<Vector3> positions(x.size());
    for (std::size_t row = 0; row < x.size(); ++row)
        if (std::isfinite(shared::radiusOf(x[row], y[row])) && std::isfinite(z[row]))
            positions[row] = {x[row], y[row], z[row]};
    return positions;
}

/// Discs behind the barrels are volume 0, the barrels 1 and the other discs 2. Without barrels there is only 0.
void numberShapes(std::vector<LayerShape>& shapes) {
    const auto isBarrel = [](const LayerShape& shape) { return shape.axis() == Axis::Z; };
    const auto barrel = std::ranges::find_if(shapes, isBarrel); // the fullest
    const float middle = barrel == shapes.end() ? INFINITY : std::midpoint(barrel->min[0], barrel->max[0]);
    for (LayerShape& shape : shapes)
        shape.volumeId = isBarrel(shape) ? 1 : shape.min[0] < middle ? 0 : 2;
    std::ranges::stable_sort(shapes, {}, [&](const LayerShape& shape) {
        return std::pair(shape.volumeId, shape.min[isBarrel(shape) ? 1 : 0]);
    });
    for (auto first = shapes.begin(); first != shapes.end();) { // discs in one plane count outwards
        const auto end = std::find_if(first + 1, shapes.end(), [&](const LayerShape& shape) {
            return shape.volumeId != first->volumeId || isBarrel(shape) || shape.min[0] > first->max[0];
        });
        std::ranges::stable_sort(first, end, {}, [](const LayerShape& shape) { return shape.min[1]; });
        first = end;
    }
    for (std::size_t i = 1; i < shapes.size(); ++i)
        shapes[i].layerId = shapes[i].volumeId == shapes[i - 1].volumeId ? shapes[i - 1].layerId + 1 : 0;
}

/// Any few points lie near some line, so a small shape counts only if it is sharp.
bool mayBeChance(const LayerShape& shape) {
    return !shape.isThin() || shape.hits < 3 || (shape.hits < 8 && 100 * shape.thickness() > shape.size(shape.axis()));
}

bool showLayers(const std::vector<LayerShape>& shapes) {
    std::size_t hits = 0, byChance = 0;
    for (const LayerShape& shape : shapes) {
        hits += shape.hits;
        byChance += mayBeChance(shape) ? shape.hits : 0;
    }
    return shapes.size() > 1 && 2 * byChance < hits;
}

std::vector<std::string> doubtsAbout(const std::vector<LayerShape>& shapes, std::size_t hits) {
    if (hits < hitsThatShowADetector)
        return {fmt::format("The layers are a guess from only {}. {}", counted(hits, "hit"), betterThanInferring)};
    std::size_t inClouds = 0, inScraps = 0;
    for (const LayerShape& shape : shapes) {
        inClouds += shape.isThin() ? 0 : shape.hits;
        inScraps += shape.isThin() && shape.hits < hitsThatShowALayer ? shape.hits : 0;
    }
    if (static_cast<double>(inClouds + inScraps) <= tolerableUnclearShare * static_cast<double>(hits))
        return {};
    return {fmt::format("The hits show no clear layers: {} of the {} examined lie {}, so the {} found may be wrong. {}",
                        withCommas(std::max(inClouds, inScraps)), withCommas(hits),
                        inClouds >= inScraps ? "on no thin barrel or disc"
                                             : fmt::format("in groups of under {}", hitsThatShowALayer),
                        counted(shapes.size(), "layer"), betterThanInferring)};
}

/// detray describes a telescope as one volume of planes, without layers.
bool isTelescope(const Geometry& geometry) {
    return !geometry.idsAreShared && geometry.layers.size() == 1 && geometry.moduleCount() <= mostTelescopePlanes;
}

const LayerShape& nearestShape(const std::vector<LayerShape>& shapes, const std::vector<ZrPoint>& weights,
                               const ZrPoint& point) {
    std::size_t best = 0;
    float least = INFINITY;
    for (std::size_t i = 0; i < shapes.size() && least > 0; ++i) {
        const float distance = weights[i][0] * shared::gapToRange(point[0], shapes[i].min[0], shapes[i].max[0]) +
                               weights[i][1] * shared::gapToRange(point[1], shapes[i].min[1], shapes[i].max[1]);
        best = distance < least ? i : best;
        least = std::min(least, distance);
    }
    return shapes[best];
}

std::vector<ModuleKey> keysByShape(const Table& hits, const InferredLayers& layers) {
    const std::vector<ZrPoint> weights = mapped(layers.shapes, [](const LayerShape& shape) {
        return shape.axis() == Axis::Z ? ZrPoint{1, weightAcross} : ZrPoint{weightAcross, 1};
    });
    return mapped(zrPointsOf(hits, layers.beam), [&](const ZrPoint& point) {
        const LayerShape& shape = nearestShape(layers.shapes, weights, point);
        return ModuleKey{shape.volumeId, shape.layerId};
    });
}

std::vector<ModuleKey> keysByModule(const Table& hits, const Geometry& geometry) {
    const shared::GeometryView view = geometry.view();
    const bool planesAreLayers = isTelescope(geometry);
    return mapped(positionsOf(hits), [&](const Vector3& position) {
        const std::uint32_t module = findNearestModule(view, position);
        ModuleKey key = geometry.keyOf(module);
        key.layerId = planesAreLayers ? module : key.layerId;
        return key;
    });
}

} // namespace

std::map<LayerKey, Axis> InferredLayers::axes() const {
    std::map<LayerKey, Axis> all;
    for (const LayerShape& shape : shapes)
        all[{shape.volumeId, shape.layerId}] = shape.axis();
    for (const Layer& layer : geometry ? layoutOf(*geometry) : Layout())
        all[layer.key()] = layer.axis;
    for (std::uint32_t plane = 0; geometry && isTelescope(*geometry) && plane < geometry->moduleCount(); ++plane) {
        const bool facesBeam = std::abs(geometry->transforms[plane].rotation[8]) > 0.5F;
        all[{geometry->layers.front().volumeId, plane}] = facesBeam ? Axis::R : Axis::Z;
    }
    return all;
}

std::vector<ZrPoint> zrPointsOf(const Table& hits, Beam beam) {
    const auto x = hits["x"].values<float>(), y = hits["y"].values<float>(), z = hits["z"].values<float>();
    std::vector<ZrPoint> points(x.size());
    for (std::size_t row = 0; row < x.size(); ++row)
        points[row] = {z[row], shared::radiusOf(x[row] - beam.x, y[row] - beam.y)};
    return points;
}

InferredLayers inferLayers(const Table& sample, Beam beam, std::shared_ptr<const Geometry> geometry) {
    if (geometry)
        return {.geometry = std::move(geometry), .beam = beam};
    std::vector<ZrPoint> points = zrPointsOf(sample, beam);
    std::erase_if(points, [](const ZrPoint& point) { return !std::isfinite(point[0]) || !std::isfinite(point[1]); });
    InferredLayers layers{.shapes = findLayerShapes(points), .beam = beam};
    if (!showLayers(layers.shapes))
        return {.beam = beam};
    layers.warnings = doubtsAbout(layers.shapes, points.size());
    numberShapes(layers.shapes);
    return layers;
}

Table withInferredLayers(const Table& hits, const InferredLayers& layers) {
    if (!layers.geometry && layers.shapes.empty())
        return hits;
    const std::vector<ModuleKey> keys =
        layers.geometry ? keysByModule(hits, *layers.geometry) : keysByShape(hits, layers);
    Table table = hits;
    table.set("volume_id", mapped(keys, &ModuleKey::volumeId));
    table.set("layer_id", mapped(keys, &ModuleKey::layerId));
    if (layers.geometry) {
        // The file's own numbers were given without their layers, so they need not be the geometry's.
        if (const Column* own = hits.find("module_id"); own && !hits.find("input_module_id"))
            table.set("input_module_id", *own);
        table.set("module_id", mapped(keys, &ModuleKey::moduleId));
    }
    return table;
}

std::string toText(const InferredLayers& layers) {
    if (layers.geometry)
        return "the modules of " + layers.geometry->source;
    std::string text = fmt::format("beam at {}, {}\n", layers.beam.x, layers.beam.y);
    for (const LayerShape& shape : layers.shapes)
        text += fmt::format("volume {}, layer {}: z from {} to {}, r from {} to {}\n", shape.volumeId, shape.layerId,
                            shape.min[0], shape.max[0], shape.min[1], shape.max[1]);
    return text;
}

bool lacksLayers(const Table& hits) {
    return !hits.find("layer_id") && !hits.find("volume_id") && !hits.find("geometry_id");
}

} // namespace seedbed
