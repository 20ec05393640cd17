#include "compute/input/simulate/layer_cells.h"

#include "compute/base/core/error.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/number_text.h"
#include "compute/base/core/suggestion.h"
#include "compute/input/simulate/settings.h"

#include <fmt/core.h>

#include <array>

namespace seedbed {
namespace {

/// In mm. Further out, a float no longer holds a position to a few µm.
constexpr double largestExample = 30'000;
constexpr Range anyResolution{1e-4, 100};

std::optional<double> valueIf(bool applies, double value) {
    return applies ? std::optional(value) : std::nullopt;
}

} // namespace

std::span<const LayerCell> layerCells() {
    using Read = const ExampleLayer&;
    using Written = ExampleLayer&;
    static const auto cells = std::to_array<LayerCell>({
        {"r",
         "Radius",
         "mm",
         {1, largestExample},
         [](Read layer) { return valueIf(!layer.isDisc(), layer.position); },
         [](Written layer, double value) { layer.position = value; }},
        {"half_z",
         "Half-length",
         "mm",
         {1, largestExample},
         [](Read layer) { return valueIf(!layer.isDisc(), layer.to); },
         [](Written layer, double value) { layer.from = -(layer.to = value); }},
        {"z",
         "z",
         "mm",
         {-largestExample, largestExample},
         [](Read layer) { return valueIf(layer.isDisc(), layer.position); },
         [](Written layer, double value) { layer.position = value; }},
        {"r_min",
         "Inner radius",
         "mm",
         {0, largestExample},
         [](Read layer) { return valueIf(layer.isDisc(), layer.from); },
         [](Written layer, double value) { layer.from = value; }},
        {"r_max",
         "Outer radius",
         "mm",
         {1, largestExample},
         [](Read layer) { return valueIf(layer.isDisc(), layer.to); },
         [](Written layer, double value) { layer.to = value; }},
        {"material",
         "Material",
         "X₀",
         {0, 10},
         [](Read layer) { return std::optional(layer.material); },
         [](Written layer, double value) { layer.material = value; }},
        {"resolution_around", "Resolution around", "mm", anyResolution,
         [](Read layer) { return valueIf(!layer.isPassive(), layer.resolution.value_or(Resolution()).around); },
         [](Written layer, double value) { layer.resolution->around = value; }},
        {"resolution_along", "Resolution along", "mm", anyResolution,
         [](Read layer) { return valueIf(!layer.isPassive(), layer.resolution.value_or(Resolution()).along); },
         [](Written layer, double value) { layer.resolution->along = value; }},
        {"efficiency",
         "Efficiency",
         "",
         {0, 1},
         [](Read layer) { return valueIf(!layer.isPassive(), layer.efficiency); },
         [](Written layer, double value) { layer.efficiency = value; }},
        {"overlap",
         "Overlap",
         "",
         {0, 1},
         [](Read layer) { return valueIf(!layer.isPassive(), layer.overlap); },
         [](Written layer, double value) { layer.overlap = value; }},
    });
    return cells;
}

LayerValueKey parseLayerValueKey(std::string_view key) {
    const std::string_view rest = key.substr(std::min(key.size(), settings::exampleLayers.key.size() + 1));
    const std::size_t dot = rest.find('.');
    const std::string_view rows = rest.substr(0, dot);
    const std::size_t dash = rows.find('-');
    const std::size_t first = parseCount(rows.substr(0, dash)).value_or(0);
    const std::size_t last = dash == std::string_view::npos ? first : parseCount(rows.substr(dash + 1)).value_or(0);
    if (dot == std::string_view::npos || first == 0 || last < first)
        throw InputError(fmt::format("{} names no value of a layer", key),
                         "Count the rows from 1, as in example.layers.1.r or example.layers.1-4.material");
    const std::string_view name = rest.substr(dot + 1);
    const auto cell = std::ranges::find(layerCells(), name, &LayerCell::name);
    if (cell == layerCells().end()) {
        const auto names = mapped(layerCells(), [](const LayerCell& each) { return std::string(each.name); });
        throw InputError(fmt::format("A layer has no value '{}'", name),
                         suggestion(name, names, "Its values are " + joined(names)));
    }
    return {first - 1, last, &*cell};
}

std::string keyOfLayerValue(std::size_t row, const LayerCell& cell) {
    return fmt::format("{}.{}.{}", settings::exampleLayers.key, row + 1, cell.name);
}

} // namespace seedbed
