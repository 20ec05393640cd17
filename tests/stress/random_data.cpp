#include "tests/stress/random_data.h"

#include <numbers>
#include <numeric>

namespace seedbed::test::stress {
namespace {

using Point = std::array<float, 3>;

constexpr double turn = 2 * std::numbers::pi;
constexpr float halfLength = 400;
constexpr float outerRadius = 200;

/// A barrel's radius, or a disc's z.
double positionOf(const Layer& layer) {
    return layer.axis == Axis::Z ? 30.0 + 24.0 * static_cast<double>(layer.layerId % 7)
                                 : 100.0 + 15.0 * static_cast<double>(layer.layerId);
}

Point pointAt(double r, double phi, double z) {
    return {static_cast<float>(r * std::cos(phi)), static_cast<float>(r * std::sin(phi)), static_cast<float>(z)};
}

Point pointOn(const Layer& layer, double along, double phi) {
    return layer.axis == Axis::Z ? pointAt(positionOf(layer), phi, along) : pointAt(along, phi, positionOf(layer));
}

/// On an edge of each axis, or a float away from it.
Point pointOnEdges(Dice& dice, const Layer& layer, CellCounts cells) {
    const double along = layer.min + (double{layer.max} - layer.min) * dice.below(cells.bins + 1) / cells.bins;
    Point point = pointOn(layer, along, turn * dice.below(cells.phiBins + 1) / cells.phiBins - turn / 2);
    float& nudged = point.at(dice.below(3));
    nudged = std::nextafter(nudged, dice.oneOf({-INFINITY, nudged, INFINITY}));
    return point;
}

/// On an axis or a diagonal, which includes φ = ±π and the beam itself, and may be far outside.
Point awkwardPoint(Dice& dice) {
    const float size = dice.oneOf({54.0F, 54.0F, 102.0F, 1e-40F, 1e12F});
    return {dice.oneOf({-size, -size, size, 0.0F}), dice.oneOf({0.0F, -0.0F, size, -size}),
            dice.oneOf({0.0F, halfLength, -size})};
}

std::uint32_t layerSize(Dice& dice, DataKind kind, std::size_t layerCount) {
    if (kind == DataKind::Tracks || layerCount > 12)
        return dice.oneOf({0U, 1U, dice.below(12), layerCount > 12 ? 3 : 31 + dice.below(3)});
    if (dice.oneIn(10)) // round a size class or a tile
        return dice.oneOf({1024U, 1024U, 2048U, 2048U, 3072U, 4096U, 6144U, 8192U, 12'224U}) - 8 + dice.below(10);
    return dice.oneOf({0U, 1U, dice.below(10), dice.below(300), (32U << dice.below(5)) - 1 + dice.below(3)});
}

void addLooseHits(Dice& dice, const Layer& layer, std::uint32_t count, CellCounts cells, std::vector<Point>& points) {
    const double spread = dice.oneOf({1.0, 1.0, 0.05, 1e-4, 0.0});
    const double middle = dice.between(layer.min, layer.max) * (1 - spread) + spread * (layer.min + layer.max) / 2;
    const double phi = dice.oneOf({turn / 2, 0.0, dice.between(0, turn)});
    const std::uint32_t plainShare = dice.oneOf({0U, 10U, 100U});
    for (std::uint32_t i = 0; i < count; ++i) {
        const double along = middle + spread * (layer.max - layer.min) * dice.between(-0.5, 0.5);
        if (!dice.oneIn(plainShare + 1))
            points.push_back(pointOn(layer, along, phi + spread * turn * dice.between(-0.5, 0.5)));
        else
            points.push_back(dice.oneIn(8) ? awkwardPoint(dice) : pointOnEdges(dice, layer, cells));
    }
}

/// A jet of helices from near the origin. Some leave two hits in one place, which makes ties.
void addTracks(Dice& dice, const Layout& layout, std::vector<std::vector<Point>>& layers) {
    const double width = dice.oneOf({3.2, 0.3, 0.02, 0.0});
    const double axis = dice.oneOf({turn / 2, 0.0, dice.between(0, turn)});
    for (std::uint32_t left = dice.below(layout.size() > 12 ? 4 : 16); left > 0; --left) {
        const double phi = axis + dice.between(-width, width);
        const double bend = dice.oneOf({0.0, 1e-4, 7e-4}) * dice.between(-1, 1);
        const double cotTheta = 1 + dice.between(-width, width);
        for (std::size_t i = 0; i < layout.size(); ++i) {
            const double r = layout[i].axis == Axis::Z ? positionOf(layout[i]) : positionOf(layout[i]) / cotTheta;
            if (r > 0 && r < outerRadius)
                layers[i].insert(layers[i].end(), dice.oneOf({1U, 1U, 1U, 1U, 0U, 2U}),
                                 pointAt(r, phi + std::asin(r * bend), r * cotTheta));
        }
    }
}

template <class Make>
auto valuesOf(std::size_t count, Make make) {
    std::vector<decltype(make())> values(count);
    std::ranges::generate(values, make);
    return values;
}

/// In no order, so that ties by id differ from ties by row.
Column shuffledIds(Dice& dice, std::size_t count, bool wide) {
    std::vector<std::uint32_t> ids(count);
    std::iota(ids.begin(), ids.end(), 0);
    for (std::size_t i = count; i > 1; --i)
        std::swap(ids[i - 1], ids[dice.below(i)]);
    if (!wide)
        return ids;
    return valuesOf(count, [&, row = 0]() mutable { return std::uint64_t{RANDOM_STEP} * ids[row++]; });
}

void addOtherColumns(Dice& dice, Table& hits, const std::shared_ptr<const Dictionary>& tags) {
    const std::size_t count = hits.rowCount();
    const auto marks = valuesOf(count, [&] { return static_cast<std::uint8_t>(dice.oneIn(5)); });
    const auto gappy = [&, row = 0]() mutable { return marks[row++] ? 0 : static_cast<int>(dice.below(41)) - 20; };
    const int octaves = dice.oneOf({1, 20, 140});
    const auto energy = [&] {
        const double value = dice.between(-1, 1);
        const int octave = std::min(static_cast<int>(dice.below(2ULL * octaves)) - octaves, 127);
        return dice.oneIn(200) ? dice.oneOf({NAN, INFINITY, -INFINITY, -0.0F})
                               : static_cast<float>(std::ldexp(value, octave));
    };
    hits.set("small", valuesOf(count, [&] { return dice.below(7); }));
    hits.set("wide", valuesOf(count, [&] { return dice.oneOf({dice.bits(), ~std::uint64_t{0}, std::uint64_t{5}}); }));
    hits.set("debt", valuesOf(count, [&] { return static_cast<std::int64_t>(dice.bits()) >> 20; }));
    hits.set("gappy", Column(valuesOf(count, gappy)).withMissing(marks));
    hits.set("energy", valuesOf(count, energy));
    hits.set("tag", Column::text(valuesOf(count, [&] { return dice.below(tags->size()); }), tags));
}

/// With `layerStarts` and the coordinates alone.
Event randomHits(Dice& dice, DataKind kind, const Layout& layout, CellCounts cells) {
    std::vector<std::vector<Point>> layers(layout.size());
    if (!dice.oneIn(12)) {
        for (std::size_t i = 0; i < layout.size(); ++i)
            addLooseHits(dice, layout[i], layerSize(dice, kind, layout.size()), cells, layers[i]);
        if (kind == DataKind::Tracks)
            addTracks(dice, layout, layers);
    }
    Event event{.layerStarts = {0}};
    std::array<std::vector<float>, 3> coordinates;
    for (const std::vector<Point>& points : layers) {
        event.layerStarts.push_back(event.layerStarts.back() + points.size());
        for (const Point& point : points)
            for (std::size_t axis = 0; axis < point.size(); ++axis)
                coordinates.at(axis).push_back(point.at(axis));
    }
    event.hits = {{"x", coordinates[0]}, {"y", coordinates[1]}, {"z", coordinates[2]}};
    return event;
}

} // namespace

Dataset randomDataset(Dice& dice, DataKind kind, CellCounts cells) {
    Dataset data{.format = "CSV", .beam = dice.oneOf({Beam{}, Beam{}, Beam{0.25F, -1}})};
    const std::uint32_t layerCount =
        dice.oneIn(12) ? dice.oneOf({31U, 32U, 33U, 150U}) : dice.below(6) + (kind == DataKind::Tracks ? 3 : 1);
    for (std::uint64_t layer = 0; layer < layerCount; ++layer) {
        const Layer barrel{1, layer, Axis::Z, -halfLength, halfLength};
        const Layer disc{1, layer, Axis::R, 20, outerRadius};
        const bool isDisc = dice.oneIn(4);
        data.layout.push_back(isDisc ? disc : barrel);
        data.otherAxis.push_back(isDisc ? barrel : disc);
    }

    const auto tags = std::make_shared<const Dictionary>(Dictionary{"", "long strip", "pixel"});
    const bool wideIds = dice.oneIn(3);
    const bool hasVariances = dice.oneIn(4);
    std::vector<Event> events(1 + dice.below(3));
    for (std::uint64_t number = dice.oneOf({0ULL, 1ULL << 40}); Event & event : events) {
        event = randomHits(dice, kind, data.layout, cells);
        event.number = number++;
        const Table points = event.hits;
        event.hits = {{"hit_id", shuffledIds(dice, points.rowCount(), wideIds)}};
        for (const auto& [name, column] : points.columns())
            event.hits.set(name, column);
        addOtherColumns(dice, event.hits, tags);
        if (hasVariances)
            event.hits.set("var_z", valuesOf(points.rowCount(), [&] { return dice.oneOf({0.0F, 0.01F, 2.0F, NAN}); }));
    }
    data.schema = events.front().hits.schema();
    // An event without hits has no missing marks to tell that the column may have them.
    data.schema[findField(data.schema, "gappy").value()].mayBeMissing = true;
    holdEvents(data, std::move(events));
    return data;
}

} // namespace seedbed::test::stress
