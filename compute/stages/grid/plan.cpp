#include "compute/stages/grid/plan.h"

#include <numbers>

namespace seedbed {
namespace {

const Layer& layerAlong(AxisChoice choice, const Dataset& data, std::size_t layer) {
    const bool own = choice == AxisChoice::Auto || (choice == AxisChoice::Z) == (data.layout[layer].axis == Axis::Z);
    return own ? data.layout[layer] : data.otherAxis[layer];
}

} // namespace

GridPlan planGrid(const Study& study, const Dataset& data) {
    GridPlan plan{.beam = data.beam,
                  .bins = static_cast<std::uint32_t>(study[settings::gridBins]),
                  .outside = study[settings::gridOutside],
                  .strategy = study[settings::gridStrategy]};
    plan.phi = appendBins(plan.edges, study[settings::gridPhiBins], -std::numbers::pi, std::numbers::pi);
    const AxisChoice axisChoice = study[settings::gridAxis];
    const std::pair zRange(study[settings::gridZMin], study[settings::gridZMax]);
    const std::pair rRange(study[settings::gridRMin], study[settings::gridRMax]);
    for (std::size_t i = 0; i < data.layout.size(); ++i) {
        Layer layer = layerAlong(axisChoice, data, i);
        const auto& [from, to] = layer.axis == Axis::Z ? zRange : rRange;
        double low = from.value_or(layer.min);
        double high = to.value_or(layer.max);
        // One end that the user set can lie beyond the whole layer, whose hits are then all outside.
        if (low >= high && from)
            high = low + 1;
        else if (low >= high)
            low = high - 1;
        layer.min = static_cast<float>(low);
        layer.max = static_cast<float>(high);
        plan.layers.push_back(layer);
        plan.layerBins.push_back({.bins = appendBins(plan.edges, plan.bins, low, high),
                                  .alongR = layer.axis == Axis::R,
                                  .keepFrom = static_cast<float>(from.value_or(-infinity)),
                                  .keepBelow = static_cast<float>(to.value_or(infinity))});
    }
    return plan;
}

} // namespace seedbed
