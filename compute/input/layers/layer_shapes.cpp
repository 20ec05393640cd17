// The plane is cut along its widest empty band, and each part again, until the parts are thin and stand clear of their
// neighbours. Layers can lie closer together than tracks do, so a part that is a stack of layers is cut only between
// them. Where hits are few, a cut can still cross a layer by chance, so the pieces that line up are then joined.
#include "compute/input/layers/layer_shapes.h"

#include "compute/base/core/mapped.h"

#include <cmath>
#include <optional>

namespace seedbed {
namespace {

/// Among evenly strewn hits, the chance that a gap has k of them within its own width is (2/3)^k.
constexpr std::size_t hitsThatProveAGap = 40;
/// A part with more hits than this and no proven gap is a cloud, and is left whole.
constexpr std::size_t fewHits = 200;
constexpr std::size_t mostShapes = 1000;
/// A layer's neighbours are at least this many times its thickness away.
constexpr float leastClearance = 1.5F;
constexpr std::size_t fewestInSheet = 3;

struct Region {
    std::array<std::vector<ZrPoint>, 2> sorted; ///< its points, by each coordinate
    ZrPoint below{-INFINITY, -INFINITY};        ///< the nearest points that were cut away
    ZrPoint above{INFINITY, INFINITY};
    std::optional<int> stackAxis; ///< of the stack that it was cut from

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
    bool dividesAStack = false;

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

/// The sheets that lie across one axis: thin groups of hits, each clear of the next.
struct Stack {
    int axis = 0;
    std::size_t sheets = 0;
    std::size_t hits = 0;
    double sharpness = 0; ///< the sum over the hits of log(clearance / thickness)
};

/// `points` are sorted along the axis, and the nearest other hits lie at `below` and `above`.
Stack stackAlong(std::span<const ZrPoint> points, int axis, float below, float above) {
    constexpr float finest = 0.001F; // mm
    const auto gapBefore = [&](std::size_t i) {
        return std::min((i == points.size() ? above : points[i][axis]) - (i == 0 ? below : points[i - 1][axis]),
                        leastClearance * thickestLayer);
    };
    Stack stack{axis};
    for (std::size_t first = 0; first < points.size();) {
        const auto thickness = [&](std::size_t end) { return points[end - 1][axis] - points[first][axis] + finest; };
        std::size_t end = first + 1;
        for (std::size_t i = first + fewestInSheet;
             i <= points.size() && leastClearance * thickness(i) <= gapBefore(first); ++i)
            end = leastClearance * thickness(i) <= gapBefore(i) ? i : end;
        if (const std::size_t hits = end - first; hits >= fewestInSheet) {
            ++stack.sheets;
            stack.hits += hits;
            stack.sharpness +=
                static_cast<double>(hits) * std::log(std::min(gapBefore(first), gapBefore(end)) / thickness(end));
        }
        first = end;
    }
    return stack;
}

/// The sharper stack, of those that hold nearly all of a region's hits. A part of a stack keeps its axis, since a few
/// tracks across a few layers look like a stack too.
std::optional<Stack> findStack(const Region& region) {
    std::optional<Stack> best;
    for (int axis = 0; axis < 2; ++axis) {
        if (region.stackAxis.value_or(axis) != axis)
            continue;
        const Stack stack = stackAlong(region.sorted[axis], axis, region.below[axis], region.above[axis]);
        // More strays than these would be a layer that lies across the stack.
        const std::size_t strays = region.sorted[0].size() - stack.hits;
        if (stack.sheets > 1 && strays <= std::min(stack.sheets, stack.hits / 10) &&
            (!best || stack.sharpness > best->sharpness))
            best = stack;
    }
    return best;
}

/// Staggered modules make a thin stack too. But a barrel's flat modules are no exact cylinders, and a detector has more
/// than one layer.
bool holdsSeveralLayers(const Region& thin, int across) {
    const bool isAlone = std::isinf(thin.below[across]) && std::isinf(thin.above[across]);
    // With no more room beside it than within it, the region is not itself a sheet.
    const LayerShape shape = thin.shape();
    const Stack stack = stackAlong(thin.sorted[across], across, shape.min[across] - shape.thickness(),
                                   shape.max[across] + shape.thickness());
    const bool areCylinders =
        across == static_cast<int>(Axis::R) && stack.sharpness > std::log(100) * static_cast<double>(stack.hits);
    return stack.sheets >= 3 && stack.hits == thin.sorted[0].size() && (isAlone || areCylinders);
}

std::optional<EmptyBand> chooseCut(const Region& region) {
    const LayerShape shape = region.shape();
    const int along = static_cast<int>(shape.axis()), across = 1 - along;
    const float clearance =
        std::min(shape.min[across] - region.below[across], region.above[across] - shape.max[across]);
    if (shape.isThin() && clearance >= leastClearance * shape.thickness()) {
        if (holdsSeveralLayers(region, across))
            return bestBand(region, across, 0);
        // The discs of an inner and an outer detector may share a plane.
        const EmptyBand band = bestBand(region, along, hitsThatProveAGap);
        return shape.axis() == Axis::R && band.to - band.from > thickestLayer ? std::optional(band) : std::nullopt;
    }
    if (const std::optional<Stack> stack = findStack(region)) {
        EmptyBand band = bestBand(region, stack->axis, 0);
        band.dividesAStack = true;
        return band;
    }
    const std::size_t leastSupport = shape.hits > fewHits ? hitsThatProveAGap : 0;
    const EmptyBand band =
        std::ranges::max({bestBand(region, 0, leastSupport), bestBand(region, 1, leastSupport)}, {}, &EmptyBand::score);
    return band.score() > 0 ? std::optional(band) : std::nullopt;
}

std::array<Region, 2> cutAlong(const EmptyBand& band, const Region& region) {
    Region low{{}, region.below, region.above, band.dividesAStack ? std::optional(band.axis) : std::nullopt};
    Region high = low;
    low.above[band.axis] = band.to;
    high.below[band.axis] = band.from;
    for (int i = 0; i < 2; ++i)
        std::ranges::partition_copy(region.sorted[i], std::back_inserter(low.sorted[i]),
                                    std::back_inserter(high.sorted[i]),
                                    [&](const ZrPoint& point) { return point[band.axis] < band.to; });
    return {std::move(low), std::move(high)};
}

/// Whether a piece only crosses layers that other pieces show, as one track's hits on close layers do.
bool crossesLayers(const Region& piece, std::span<const LayerShape> shapes) {
    const LayerShape whole = piece.shape();
    const int along = static_cast<int>(whole.axis());
    return std::ranges::all_of(piece.sorted[0], [&](const ZrPoint& point) {
        return std::ranges::any_of(shapes, [&](const LayerShape& layer) {
            const float slack = layer.thickness();
            return layer.hits >= fewestInSheet && layer.axis() != whole.axis() &&
                   4 * slack < whole.size(whole.axis()) && point[along] >= layer.min[along] - slack &&
                   point[along] <= layer.max[along] + slack;
        });
    });
}

/// The pieces' shapes, with each hit of those that cross layers as a piece of its own.
std::vector<LayerShape> shapesOf(std::span<const Region> pieces) {
    const std::vector<LayerShape> whole = mapped(pieces, &Region::shape);
    std::vector<LayerShape> shapes;
    for (const Region& piece : pieces) {
        if (!crossesLayers(piece, whole))
            shapes.push_back(piece.shape());
        else
            for (const ZrPoint& point : piece.sorted[0])
                shapes.push_back({.min = point, .max = point, .hits = 1});
    }
    return shapes;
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

/// Whether the two are neighbours in a stack: together they would be thicker than their distance from a third allows.
bool areStacked(const LayerShape& shape, const LayerShape& piece, std::span<const LayerShape> pieces) {
    const LayerShape both = unionOf(shape, piece);
    const int across = 1 - static_cast<int>(both.axis());
    if (piece.hits < fewestInSheet || both.thickness() <= leastClearance * (shape.thickness() + piece.thickness()))
        return false;
    return std::ranges::any_of(pieces, [&](const LayerShape& other) {
        const float gap = std::max(both.min[across] - other.max[across], other.min[across] - both.max[across]);
        return other.hits >= fewestInSheet && other.axis() == both.axis() && gap > 0 &&
               gap < leastClearance * both.thickness();
    });
}

/// A piece joins the shape that it thickens least.
std::vector<LayerShape> joinPieces(std::vector<LayerShape> pieces) {
    std::ranges::stable_sort(pieces, std::greater(), &LayerShape::hits);
    std::vector<LayerShape> shapes;
    for (const LayerShape& piece : pieces) {
        const auto best = std::ranges::min_element(shapes, {}, [&](const LayerShape& shape) {
            return linesUp(shape, piece) ? unionOf(shape, piece).thickness() - shape.thickness() : INFINITY;
        });
        if (best != shapes.end() && linesUp(*best, piece) && !areStacked(*best, piece, pieces))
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
    std::vector<Region> pieces;
    while (!open.empty()) {
        if (pieces.size() + open.size() > mostShapes)
            return {whole};
        Region region = std::move(open.back());
        open.pop_back();
        if (const std::optional<EmptyBand> band = chooseCut(region))
            std::ranges::move(cutAlong(*band, region), std::back_inserter(open));
        else
            pieces.push_back(std::move(region));
    }
    return joinPieces(shapesOf(pieces));
}

} // namespace seedbed
