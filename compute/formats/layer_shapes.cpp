// The plane is cut along its widest empty band, and each part again, until the parts are thin and stand clear of their
// neighbours. Where hits are few, a cut can cross a layer by chance, so the pieces that line up are then joined.
#include "compute/formats/layer_shapes.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace seedbed {
namespace {

/// Staggered modules make a layer this thick at most, in mm and as a share of its outer radius.
constexpr float thickestLayer = 30, thickestShare = 0.2F;
/// Among evenly strewn hits, the chance that a gap has k of them within its own width is (2/3)^k.
constexpr std::size_t hitsThatProveAGap = 40;
/// A part with more hits than this and no proven gap is a cloud, and is left whole.
constexpr std::size_t fewHits = 200;
constexpr std::size_t mostShapes = 1000;

struct Region {
    std::array<std::vector<ZrPoint>, 2> sorted; ///< its points, by each coordinate
    ZrPoint below{-INFINITY, -INFINITY};        ///< the nearest points that were cut away
    ZrPoint above{INFINITY, INFINITY};

    LayerShape shape() const {
        return {.min = {sorted[0].front()[0], sorted[1].front()[1]},
                .max = {sorted[0].back()[0], sorted[1].back()[1]},
                .hits = sorted[0].size()};
    }
};

struct EmptyBand {
    int axis = 0;
    float from = 0;
    float to = 0;
    std::size_t support = 0; ///< the hits within its width of it, up to the number that proves it

    double score() const { return (double{to} - from) * static_cast<double>(support * support); }
};

EmptyBand bestBand(const Region& region, int axis, std::size_t leastSupport) {
    const std::vector<ZrPoint>& points = region.sorted[axis];
    const auto along = [&](const ZrPoint& point) { return point[axis]; };
    EmptyBand best;
    for (std::size_t i = 1; i < points.size(); ++i) {
        EmptyBand band{axis, points[i - 1][axis], points[i][axis], hitsThatProveAGap};
        if (band.score() <= best.score())
            continue;
        const float width = band.to - band.from;
        band.support = std::min<std::size_t>(std::ranges::upper_bound(points, band.to + width, {}, along) -
                                                 std::ranges::lower_bound(points, band.from - width, {}, along),
                                             hitsThatProveAGap);
        if (band.support >= leastSupport && band.score() > best.score())
            best = band;
    }
    return best;
}

std::optional<EmptyBand> chooseCut(const Region& region) {
    const LayerShape shape = region.shape();
    const int along = static_cast<int>(shape.axis()), across = 1 - along;
    const float clearance =
        std::min(shape.min[across] - region.below[across], region.above[across] - shape.max[across]);
    if (shape.isThin() && clearance >= 1.5F * shape.thickness()) {
        // The discs of an inner and an outer detector may share a plane.
        const EmptyBand band = bestBand(region, along, hitsThatProveAGap);
        return shape.axis() == Axis::R && band.to - band.from > thickestLayer ? std::optional(band) : std::nullopt;
    }
    const std::size_t leastSupport = shape.hits > fewHits ? hitsThatProveAGap : 0;
    const EmptyBand band =
        std::ranges::max({bestBand(region, 0, leastSupport), bestBand(region, 1, leastSupport)}, {}, &EmptyBand::score);
    return band.score() > 0 ? std::optional(band) : std::nullopt;
}

std::array<Region, 2> cutAlong(const EmptyBand& band, const Region& region) {
    Region low{{}, region.below, region.above}, high = low;
    low.above[band.axis] = band.to;
    high.below[band.axis] = band.from;
    for (int i = 0; i < 2; ++i)
        std::ranges::partition_copy(region.sorted[i], std::back_inserter(low.sorted[i]),
                                    std::back_inserter(high.sorted[i]),
                                    [&](const ZrPoint& point) { return point[band.axis] < band.to; });
    return {std::move(low), std::move(high)};
}

/// Whether a piece that is no larger than the shape belongs to it.
bool linesUp(const LayerShape& shape, const LayerShape& piece) {
    const LayerShape both = unionOf(shape, piece);
    if (!both.isThin() || (shape.hits > 1 && both.axis() != shape.axis()))
        return false;
    if (piece.hits >= hitsThatProveAGap / 2)
        return both.axis() == Axis::Z && both.thickness() <= shape.thickness() + piece.thickness();
    // A few hits need not show the whole thickness of their layer.
    return (piece.hits <= 2 || both.axis() == piece.axis()) &&
           both.thickness() <= 2 * shape.thickness() + 0.03F * both.max[1];
}

/// A piece joins the shape that it thickens least.
std::vector<LayerShape> joinPieces(std::vector<LayerShape> pieces) {
    std::ranges::stable_sort(pieces, std::greater(), &LayerShape::hits);
    std::vector<LayerShape> shapes;
    for (const LayerShape& piece : pieces) {
        const auto best = std::ranges::min_element(shapes, {}, [&](const LayerShape& shape) {
            return linesUp(shape, piece) ? unionOf(shape, piece).thickness() - shape.thickness() : INFINITY;
        });
        if (best != shapes.end() && linesUp(*best, piece))
            *best = unionOf(*best, piece);
        else
            shapes.push_back(piece);
    }
    return shapes;
}

} // namespace

bool LayerShape::isThin() const {
    return thickness() <= std::min(thickestLayer, thickestShare * max[1]);
}

LayerShape unionOf(const LayerShape& one, const LayerShape& other) {
    return {.min = {std::min(one.min[0], other.min[0]), std::min(one.min[1], other.min[1])},
            .max = {std::max(one.max[0], other.max[0]), std::max(one.max[1], other.max[1])},
            .hits = one.hits + other.hits};
}

std::vector<LayerShape> findLayerShapes(std::span<const ZrPoint> points) {
    if (points.empty())
        return {};
    std::vector<Region> open(1);
    for (int axis = 0; axis < 2; ++axis) {
        open[0].sorted[axis].assign(points.begin(), points.end());
        std::ranges::sort(open[0].sorted[axis], {}, [&](const ZrPoint& point) { return point[axis]; });
    }
    const LayerShape whole = open[0].shape();
    std::vector<LayerShape> pieces;
    while (!open.empty()) {
        if (pieces.size() + open.size() > mostShapes)
            return {whole};
        const Region region = std::move(open.back());
        open.pop_back();
        if (const std::optional<EmptyBand> band = chooseCut(region))
            std::ranges::move(cutAlong(*band, region), std::back_inserter(open));
        else
            pieces.push_back(region.shape());
    }
    return joinPieces(std::move(pieces));
}

bool mayBeTwoDiscs(const LayerShape& shape, std::span<const ZrPoint> points) {
    if (shape.axis() != Axis::R)
        return false;
    std::vector<float> radii;
    for (const auto& [z, r] : points)
        if (z >= shape.min[0] && z <= shape.max[0] && r >= shape.min[1] && r <= shape.max[1])
            radii.push_back(r);
    std::ranges::sort(radii);
    return std::ranges::adjacent_find(radii, [](float inner, float outer) { return outer - inner > thickestLayer; }) !=
           radii.end();
}

} // namespace seedbed
