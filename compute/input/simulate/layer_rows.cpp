#include "compute/input/simulate/layer_rows.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/suggestion.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/simulate/layer_cells.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

constexpr std::uint64_t mostExampleModules = 1 << 21;

DescriptionFault tableFault(std::string message) {
    return {{std::string(settings::exampleLayers.key), std::move(message)}};
}

DescriptionFault rowFault(std::size_t row, std::string_view cell, std::string_view message) {
    DescriptionFault fault = tableFault(fmt::format("Row {}: {}", row + 1, message));
    fault.row = row;
    fault.cell = cell;
    return fault;
}

/// Reads on past a fault, so that an editor can show the rest of the row.
class LayerRowReader {
public:
    LayerRowReader(const SettingRow& row, std::size_t position) : m_row(row), m_position(position) {}

    ExampleLayer read() {
        ExampleLayer layer{.axis = m_row.contains("z") && !m_row.contains("r") ? Axis::R : Axis::Z};
        if (m_row.contains("z") == m_row.contains("r"))
            note("", "It is neither a barrel nor a disc. Give either r and half_z, or z, r_min and r_max.");
        checkNames(layer);
        layer.position = required(layer.isDisc() ? "z" : "r");
        layer.to = required(layer.isDisc() ? "r_max" : "half_z");
        layer.from = layer.isDisc() ? required("r_min") : -layer.to;
        layer.material = required("material");
        if (const auto sigmas = numbers("resolution", 2))
            layer.resolution = {sigmas->front(), sigmas->back()};
        layer.efficiency = number("efficiency").value_or(1);
        layer.overlap = number("overlap").value_or(0);
        layer.noise = number("noise");
        if (const auto counts = numbers("modules", 2))
            layer.modules = {whole("modules", counts->front(), 8, 1024), whole("modules", counts->back(), 1, 1024)};
        if (m_row.contains("volume_id") || m_row.contains("layer_id")) {
            layer.volumeId = whole("volume_id", required("volume_id"), 1, 65535);
            layer.layerId = whole("layer_id", required("layer_id"), 0, 65535);
        }
        return layer;
    }

    const std::optional<DescriptionFault>& fault() const { return m_fault; }

private:
    void note(std::string_view cell, std::string_view message) {
        if (!m_fault)
            m_fault = rowFault(m_position, cell, message);
    }

    void checkNames(const ExampleLayer& layer) {
        const auto withUsual = [](std::vector<std::string> names) {
            names.insert(names.end(), {"material", "resolution", "efficiency", "overlap", "noise", "modules",
                                       "volume_id", "layer_id"});
            return names;
        };
        static const auto ofBarrel = withUsual({"r", "half_z"}), ofDisc = withUsual({"z", "r_min", "r_max"});
        const std::vector<std::string>& names = layer.isDisc() ? ofDisc : ofBarrel;
        for (const auto& [name, text] : m_row)
            if (std::ranges::find(names, name) == names.end())
                note(name, fmt::format("A {} has no cell '{}'. {}", layer.isDisc() ? "disc" : "barrel", name,
                                       suggestion(name, names, "Its cells are " + joined(names) + ".")));
        for (const char* name : {"efficiency", "overlap", "noise", "modules"})
            if (m_row.contains(name) && !m_row.contains("resolution"))
                note(name, fmt::format("It has no resolution, so it is passive. Give one, or leave out {}.", name));
    }

    std::optional<std::vector<double>> numbers(std::string_view name, std::size_t count) {
        const auto cell = m_row.find(name);
        if (cell == m_row.end())
            return std::nullopt;
        const std::string_view text = cell->second;
        std::vector<double> values;
        for (const std::string& item :
             splitOutsideBrackets(text.starts_with('[') ? text.substr(1, text.size() - 2) : text, ','))
            values.push_back(parseDouble(item, '.').value_or(NAN));
        if (values.size() == count && std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
            return values;
        note(name, fmt::format("{} cannot be {}. Give {}.", name, text, count == 1 ? "a number" : "[around, along]"));
        return std::vector<double>(count);
    }

    std::optional<double> number(std::string_view name) {
        const auto values = numbers(name, 1);
        return values ? std::optional(values->front()) : std::nullopt;
    }

    double required(std::string_view name) {
        const std::optional<double> value = number(name);
        if (!value)
            note(name, fmt::format("It has no {}. Give one.", name));
        return value.value_or(0);
    }

    std::uint32_t whole(std::string_view name, double value, std::uint32_t low, std::uint32_t high) {
        if (value >= low && value <= high && value == std::floor(value))
            return static_cast<std::uint32_t>(value);
        note(name, fmt::format("{} cannot have {}. Give a whole number from {} to {}.", name, value, low, high));
        return low;
    }

    const SettingRow& m_row;
    std::size_t m_position;
    std::optional<DescriptionFault> m_fault;
};

std::optional<DescriptionFault> findValueFault(const ExampleLayer& layer, std::size_t row) {
    const auto outside = [row](std::string_view name, double value, Range range, std::string_view unit) {
        return rowFault(row, name,
                        fmt::format("{} cannot be {}. Give a number from {} to {}{}{}.", name, value, range.low,
                                    range.high, unit.empty() ? "" : " ", unit));
    };
    for (const LayerCell& cell : layerCells())
        if (const auto value = cell.read(layer); value && !(*value >= cell.range.low && *value <= cell.range.high))
            return outside(cell.name, *value, cell.range, cell.unit);
    if (const Range range = settings::exampleNoise.range;
        layer.noise && (layer.noise < range.low || layer.noise > range.high))
        return outside("noise", *layer.noise, range, "");
    if (layer.to - layer.from < 1)
        return rowFault(row, "r_max", "The disc has no width. Put r_max at least 1 mm above r_min.");
    return std::nullopt;
}

std::string placeText(const ExampleLayer& layer) {
    return fmt::format("the {} = {} mm", layer.isDisc() ? "disc at z" : "barrel at r", layer.position);
}

/// With one of the sound rows before it.
std::optional<DescriptionFault> findClash(std::span<const ExampleLayer> layers, std::size_t row,
                                          std::span<const std::size_t> sound) {
    const ExampleLayer& layer = layers[row];
    for (const std::size_t other : sound) {
        std::optional<DescriptionFault> fault;
        if (layersOverlap(layer, layers[other]))
            fault = rowFault(row, layer.isDisc() ? "z" : "r",
                             fmt::format("It overlaps row {}, {}. {}", other + 1, placeText(layers[other]),
                                         layer.axis == layers[other].axis
                                             ? fmt::format("Keep them {} mm apart.", leastLayerGap)
                                             : "Move or shorten one of them."));
        else if (layer.key() == layers[other].key())
            fault =
                rowFault(row, "layer_id", fmt::format("It has the ids of row {}. Give others, or none.", other + 1));
        if (fault) {
            fault->otherRow = other;
            return fault;
        }
    }
    return std::nullopt;
}

/// Throws InputError.
void applyLayerValue(const LayerValueKey& named, double value, std::vector<ExampleLayer>& layers) {
    if (named.endRow > layers.size())
        throw InputError(fmt::format("There is no row {}", named.endRow),
                         fmt::format("Name one from 1 to {}", layers.size()));
    for (std::size_t row = named.firstRow; row < named.endRow; ++row) {
        if (!named.cell->read(layers[row]))
            throw InputError(fmt::format("Row {}, {}{}, has no {}", row + 1, placeText(layers[row]),
                                         layers[row].isPassive() ? " without sensors" : "", named.cell->name),
                             "Name another row or value");
        named.cell->write(layers[row], value);
    }
}

} // namespace

CheckedLayers readLayerRows(const SettingRows& rows) {
    if (rows.empty())
        return {.faults = {tableFault("There is no layer. Give one such as { r = 32, half_z = 490, material = 0.015, "
                                      "resolution = [0.015, 0.015] }.")}};
    if (rows.size() > mostExampleLayers)
        return {.faults = {tableFault(fmt::format("There are {}, and the limit is {}. Give fewer.",
                                                  counted(rows.size(), "layer"), withCommas(mostExampleLayers)))}};
    CheckedLayers read;
    for (const SettingRow& row : rows) {
        LayerRowReader reader(row, read.layers.size());
        read.layers.push_back(reader.read());
        if (reader.fault())
            read.faults.push_back(*reader.fault());
    }
    nameNewLayers(read.layers);
    return read;
}

void applyLayerValues(const Study& study, CheckedLayers& read) {
    const auto attempt = [&](const std::string& key, const auto& work) {
        try {
            work();
        } catch (const InputError& error) {
            read.faults.push_back({{key, error.what()}});
        }
    };
    std::multimap<std::size_t, std::string, std::greater<>> widestFirst;
    for (const auto& member : study.family(settings::exampleLayerValues)) {
        const std::string key = fmt::format("{}.{}", settings::exampleLayers.key, member.first);
        attempt(key, [&] {
            const LayerValueKey named = parseLayerValueKey(key);
            widestFirst.emplace(named.endRow - named.firstRow, key);
        });
    }
    for (const auto& entry : widestFirst) {
        const std::string& key = entry.second;
        attempt(key,
                [&] { applyLayerValue(parseLayerValueKey(key), std::get<double>(study.value(key)), read.layers); });
    }
}

void checkLayers(CheckedLayers& read) {
    std::vector<bool> isUnread(read.layers.size());
    for (const DescriptionFault& fault : read.faults)
        if (fault.row)
            isUnread[*fault.row] = true;
    std::vector<std::size_t> sound;
    std::uint64_t modules = 0;
    for (std::size_t row = 0; row < read.layers.size(); ++row) {
        if (isUnread[row])
            continue;
        const ExampleLayer& layer = read.layers[row];
        if (std::optional<DescriptionFault> fault = findValueFault(layer, row)) {
            read.faults.push_back(std::move(*fault));
            continue;
        }
        if (std::optional<DescriptionFault> fault = findClash(read.layers, row, sound))
            read.faults.push_back(std::move(*fault));
        sound.push_back(row);
        modules += layer.isPassive() ? 0 : layer.moduleGrid().sectors * layer.moduleGrid().rings;
    }
    if (read.faults.empty() && modules == 0)
        read.faults.push_back(tableFault("All layers are passive, so there can be no hit. Give one a resolution."));
    if (modules > mostExampleModules)
        read.faults.push_back(tableFault(fmt::format("The layers have {}, and the limit is {}. Lower their modules.",
                                                     counted(modules, "module"), withCommas(mostExampleModules))));
}

SettingRow rowOfLayer(const ExampleLayer& layer) {
    SettingRow row{{"material", toToml(layer.material)}};
    if (layer.isDisc())
        row.insert({{"z", toToml(layer.position)}, {"r_min", toToml(layer.from)}, {"r_max", toToml(layer.to)}});
    else
        row.insert({{"r", toToml(layer.position)}, {"half_z", toToml(layer.to)}});
    if (layer.volumeId != 0)
        row.insert({{"volume_id", std::to_string(layer.volumeId)}, {"layer_id", std::to_string(layer.layerId)}});
    if (layer.isPassive())
        return row;
    row["resolution"] = toToml(std::vector{layer.resolution->around, layer.resolution->along});
    if (layer.efficiency != 1)
        row["efficiency"] = toToml(layer.efficiency);
    if (layer.overlap != 0)
        row["overlap"] = toToml(layer.overlap);
    if (layer.noise)
        row["noise"] = toToml(*layer.noise);
    if (layer.modules)
        row["modules"] = fmt::format("[{}, {}]", layer.modules->sectors, layer.modules->rings);
    return row;
}

} // namespace seedbed
