#include "ui/pages/design/layer_picture.h"

#include <cmath>

namespace seedbed::ui {
namespace {

/// In mm. A faulty layer may be anywhere, and is drawn at this distance at most.
constexpr double farthestDrawn = 1e5;

Lines etaGuides(double reach) {
    Lines guides{"|η| = 1, 2, 3", Ink::Module};
    for (const double eta : {-3, -2, -1, 1, 2, 3})
        guides.segments.emplace_back(0, 0, reach * std::tanh(eta), reach / std::cosh(eta));
    return guides;
}

Lines formerPlaces(const NamedDesign& scenario, std::span<const ExampleLayer> layers) {
    Lines former{scenario.name, scenario.ink, 1.5};
    for (const ExampleLayer& layer : scenario.description.layers)
        if (std::ranges::count(layers, segmentOf(layer), segmentOf) == 0)
            former.segments.push_back(segmentOf(layer));
    return former;
}

} // namespace

QLineF segmentOf(const ExampleLayer& layer) {
    const auto point = [&](double along) {
        const QPointF ofBarrel(std::clamp(along, -farthestDrawn, farthestDrawn),
                               std::clamp(layer.position, -farthestDrawn, farthestDrawn));
        return layer.isDisc() ? ofBarrel.transposed() : ofBarrel;
    };
    return {point(layer.from), point(layer.to)};
}

std::pair<Interval, Interval> frameAround(std::span<const ExampleLayer> layers) {
    double length = layers.empty() ? 1000 : 1;
    Interval radii{0, length};
    for (const ExampleLayer& layer : layers) {
        for (const QLineF segment = segmentOf(layer); const QPointF end : {segment.p1(), segment.p2()}) {
            length = std::max(length, std::abs(end.x()));
            radii = {std::min(radii.low, end.y()), std::max(radii.high, end.y())};
        }
    }
    return {{-1.08 * length, 1.08 * length}, {1.1 * radii.low, 1.1 * radii.high}};
}

PlotContent layerPicture(const LayerList& list, std::span<const NamedDesign> scenarios) {
    const std::vector<ExampleLayer>& layers = list.layers();
    const auto [z, r] = frameAround(layers);
    PlotContent content{.x = {"z [mm]", z}, .y = {"r [mm]", r}, .sample = "the simulated detector"};
    if (layers.empty()) {
        content.message = "There are no layers to draw. The problem stands under the table.";
        return content;
    }
    content.lines.push_back(etaGuides(2 * (z.high + r.high)));
    for (const NamedDesign& scenario : scenarios)
        content.lines.push_back(formerPlaces(scenario, layers));
    Lines passive{"passive", Ink::Muted, 2}, sensors{"sensors", Ink::Primary, 2}, faulty{"faulty", Ink::Bad, 3};
    Lines chosen{{}, Ink::Picked, 2.5};
    const std::optional<std::size_t> follower = list.chosen() ? list.followerOf(*list.chosen()) : std::nullopt;
    for (std::size_t row = 0; row < layers.size(); ++row) {
        const QLineF segment = segmentOf(layers[row]);
        const bool moves = row == list.chosen() || row == follower;
        Lines& own = list.faultOf(row) ? faulty : moves ? chosen : layers[row].isPassive() ? passive : sensors;
        own.segments.push_back(segment);
        if (row == list.chosen())
            chosen.rings = {segment.p1(), segment.p2()};
    }
    content.lines.insert(content.lines.end(), {passive, sensors, faulty, chosen});
    std::erase_if(content.lines, [](const Lines& lines) { return lines.segments.empty() && lines.rings.empty(); });
    return content;
}

} // namespace seedbed::ui
