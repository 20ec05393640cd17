#include "ui/pages/design/layer_edits.h"

#include "compute/input/simulate/layer_rows.h"

#include <cmath>
#include <set>

namespace seedbed::ui {
namespace {

constexpr std::size_t mostSingleValues = 8;
constexpr double usualMaterial = 0.01;
constexpr Resolution usualResolution{0.015, 0.015};

/// How far the layers reach in r, or in |z|.
double reachOf(std::span<const ExampleLayer> layers, bool inRadius) {
    double reach = 0;
    for (const ExampleLayer& layer : layers)
        reach = std::max(reach, layer.isDisc() == inRadius ? layer.to : std::abs(layer.position));
    return reach;
}

/// For a detector that has none of this kind to copy.
ExampleLayer firstOfItsKind(std::span<const ExampleLayer> layers, Axis axis) {
    const double radius = std::max(reachOf(layers, true), 100.0), length = std::max(reachOf(layers, false), 300.0);
    if (axis == Axis::R)
        return {axis, length, std::round(radius / 5), radius, usualMaterial};
    return {axis, 25, -length, length, usualMaterial};
}

std::optional<std::size_t> rowToCopy(std::span<const ExampleLayer> layers, Axis axis,
                                     std::optional<std::size_t> chosen) {
    if (chosen && layers[*chosen].axis == axis)
        return chosen;
    const auto first = std::ranges::find_if(
        layers, [axis](const ExampleLayer& layer) { return layer.axis == axis && layer.position > 0; });
    return first == layers.end() ? std::nullopt : std::optional<std::size_t>(first - layers.begin());
}

/// The middle of the first gap beyond the layer in which it overlaps nothing. The last gap lies outside all layers.
double freePlaceBeyond(std::span<const ExampleLayer> layers, ExampleLayer layer, bool isMirrored) {
    const double side = layer.isDisc() && layer.position < 0 ? -1 : 1;
    const double start = std::abs(layer.position);
    const double reach = std::max({reachOf(layers, !layer.isDisc()), start, 10.0});
    std::set<double> edges{start, reach, 1.4 * reach};
    for (const ExampleLayer& other : layers)
        if (other.axis == layer.axis && side * other.position > start)
            edges.insert(side * other.position);
    const auto isInTheWay = [&](const ExampleLayer& other) {
        return layersOverlap(layer, other) || (isMirrored && layersOverlap(mirrored(layer), other));
    };
    for (auto inner = edges.begin(), outer = std::next(inner); outer != edges.end(); inner = outer++) {
        layer.position = side * roundedToStep((*inner + *outer) / 2, roundStepAbove((*outer - *inner) / 50));
        if (std::ranges::none_of(layers, isInTheWay))
            break;
    }
    return layer.position;
}

/// Nothing if they differ by more than a few values.
std::optional<Study> withSingleValues(Study study, std::vector<ExampleLayer> listed,
                                      const std::vector<ExampleLayer>& wanted) {
    if (listed.size() != wanted.size())
        return std::nullopt;
    std::size_t count = 0;
    for (std::size_t row = 0; row < listed.size(); ++row) {
        for (const LayerCell& cell : layerCells()) {
            const std::optional<double> before = cell.read(listed[row]), after = cell.read(wanted[row]);
            if (before == after)
                continue;
            if (!before || !after || ++count > mostSingleValues)
                return std::nullopt;
            cell.write(listed[row], *after);
            study.setValue(keyOfLayerValue(row, cell), *after);
        }
    }
    return listed == wanted ? std::optional(study) : std::nullopt;
}

} // namespace

double roundStepAbove(double size) {
    const double power = std::pow(10.0, std::floor(std::log10(size)));
    for (const double digit : {1, 2, 5})
        if (digit * power >= size)
            return digit * power;
    return 10 * power;
}

double roundedToStep(double value, double step) {
    const double steps = std::round(value / step);
    return step < 1 ? steps / std::round(1 / step) : steps * step; // 3 / 10 is 0.3, and 3 × 0.1 is not
}

const LayerCell& cellNamed(std::string_view name) {
    return *std::ranges::find(layerCells(), name, &LayerCell::name);
}

const LayerCell& cellOfPlace(const ExampleLayer& layer) {
    return cellNamed(layer.isDisc() ? "z" : "r");
}

const LayerCell& cellOfEnd(const ExampleLayer& layer, bool upper) {
    return cellNamed(!layer.isDisc() ? "half_z" : upper ? "r_max" : "r_min");
}

std::optional<std::size_t> mirrorOf(std::span<const ExampleLayer> layers, std::size_t row) {
    const ExampleLayer& disc = layers[row];
    for (std::size_t other = 0; other < layers.size() && disc.isDisc(); ++other)
        if (const ExampleLayer& twin = layers[other]; other != row && twin.isDisc() &&
                                                      twin.position == -disc.position && twin.from == disc.from &&
                                                      twin.to == disc.to && twin.isPassive() == disc.isPassive())
            return other;
    return std::nullopt;
}

ExampleLayer mirrored(ExampleLayer disc) {
    disc.position = -disc.position;
    return disc;
}

std::size_t addLayer(std::vector<ExampleLayer>& layers, NewLayer kind, std::optional<std::size_t> chosen) {
    const std::optional<std::size_t> copied = rowToCopy(layers, kind.axis, chosen);
    const ExampleLayer model = copied ? layers[*copied] : firstOfItsKind(layers, kind.axis);
    ExampleLayer added{model.axis, model.position, model.from, model.to, usualMaterial};
    if (model.isPassive() == kind.isPassive)
        added = model;
    else if (!kind.isPassive)
        added.resolution = usualResolution;
    added.volumeId = added.layerId = 0;
    added.position = freePlaceBeyond(layers, added, kind.isMirrored);
    const std::size_t row = copied ? *copied + 1 : layers.size();
    if (kind.isMirrored)
        layers.insert(layers.begin() + row, mirrored(added));
    layers.insert(layers.begin() + row, added);
    return row;
}

Study withEditedLayers(const Study& study, const std::vector<ExampleLayer>& layers) {
    Study bare = study;
    for (const auto& [key, value] : study.given())
        if (&findSetting(key) == &settings::exampleLayerValues)
            bare.reset(key);
    const auto rows = std::get<SettingRows>(describedValue(bare, settings::exampleLayers.key));
    const CheckedLayers listed = readLayerRows(rows);
    if (listed.faults.empty())
        if (std::optional<Study> edited = withSingleValues(bare, listed.layers, layers))
            return *edited;
    // A row that could not be read keeps its text, and its problem, until it is edited itself.
    Study edited = withLayers(bare, layers);
    SettingRows written = *edited[settings::exampleLayers];
    for (const DescriptionFault& fault : listed.faults)
        if (fault.row)
            if (const auto same = std::ranges::find(layers, listed.layers[*fault.row]); same != layers.end())
                written.edit()[same - layers.begin()] = rows[*fault.row];
    return edited.set(settings::exampleLayers, written);
}

} // namespace seedbed::ui
