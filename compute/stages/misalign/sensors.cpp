#include "compute/stages/misalign/sensors.h"

#include "compute/base/core/number_text.h"
#include "compute/base/settings/row_reader.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/geometry/geometry.h"
#include "compute/stages/misalign/settings.h"

#include <fmt/core.h>

#include <map>

namespace seedbed {
namespace {

/// Multiplies the efficiencies of all that each row picks.
class SensorPlanner {
public:
    SensorPlanner(const Dataset& data, double efficiency) : m_data(data), m_layers(data.layout.size(), efficiency) {}

    void apply(const RowReader& row) {
        row.allowOnly({"volume_id", "layer_id", "module_id", "efficiency"});
        const std::optional<double> efficiency = row.number("efficiency", settings::inputEfficiency.range);
        if (!efficiency)
            row.refuse("It has no efficiency. Give one from 0, for off, to 1.");
        const std::optional<std::vector<std::uint64_t>> modules = row.ids("module_id");
        const bool picksAny = !modules          ? applyToLayers(row, *efficiency)
                              : m_data.geometry ? applyToGeometry(row, *modules, *efficiency)
                                                : applyToNamedModules(row, *modules, *efficiency);
        if (!picksAny && !m_data.firstLook) // the files that are still to be read may have it
            row.refuse(fmt::format("The input has no such {}. Check its ids against the `{}` table.",
                                   modules && m_data.geometry ? "module" : "layer",
                                   modules && m_data.geometry ? "modules" : "layers"));
    }

    SensorPlan plan(std::uint64_t seed) const {
        SensorPlan plan{.layers = {m_layers.begin(), m_layers.end()}, .seed = seed};
        for (const auto& [key, efficiency] : m_modules)
            if (efficiency < 1)
                plan.modules.push_back({key.second, key.first, static_cast<float>(efficiency)});
        return plan;
    }

private:
    static bool picksLayer(const RowReader& row, const auto& layer) {
        const bool inVolume = row.picks("volume_id", layer.volumeId);
        return row.picks("layer_id", layer.layerId) && inVolume;
    }

    std::vector<std::uint32_t> layersPickedBy(const RowReader& row) const {
        std::vector<std::uint32_t> layers;
        for (std::uint32_t i = 0; i < m_data.layout.size(); ++i)
            if (picksLayer(row, m_data.layout[i]))
                layers.push_back(i);
        return layers;
    }

    void multiply(std::uint32_t layer, std::uint64_t module, double efficiency) {
        m_modules.try_emplace({layer, module}, 1).first->second *= efficiency;
    }

    bool applyToLayers(const RowReader& row, double efficiency) {
        const std::vector<std::uint32_t> layers = layersPickedBy(row);
        for (const std::uint32_t layer : layers)
            m_layers[layer] *= efficiency;
        const auto isPicked = [&](const ModuleLayer& layer) { return picksLayer(row, layer); };
        // A layer of the geometry may have no hit in these events.
        return !layers.empty() || (m_data.geometry && m_data.geometry->idsAreShared &&
                                   std::ranges::any_of(m_data.geometry->layers, isPicked));
    }

    bool applyToGeometry(const RowReader& row, std::span<const std::uint64_t> ids, double efficiency) {
        const Geometry& geometry = *m_data.geometry;
        std::vector<std::uint64_t> found;
        for (const ModuleLayer& layer : geometry.layers) {
            if (!picksLayer(row, layer))
                continue;
            for (std::uint32_t module = layer.firstModule; module < layer.endModule; ++module) {
                if (std::ranges::binary_search(ids, geometry.moduleIds[module])) {
                    multiply(0, module, efficiency);
                    found.push_back(geometry.moduleIds[module]);
                }
            }
        }
        std::ranges::sort(found);
        return std::ranges::includes(found, ids);
    }

    bool applyToNamedModules(const RowReader& row, std::span<const std::uint64_t> ids, double efficiency) {
        if (!findField(m_data.schema, "module_id"))
            row.refuse("The hits name no modules. Give a geometry in input.detector, or set input.columns.module.");
        const std::vector<std::uint32_t> layers = layersPickedBy(row);
        for (const std::uint32_t layer : layers)
            for (const std::uint64_t id : ids)
                multiply(layer, id, efficiency);
        return !layers.empty();
    }

    const Dataset& m_data;
    std::vector<double> m_layers;
    std::map<std::pair<std::uint32_t, std::uint64_t>, double> m_modules;
};

SettingRow rowNaming(const SensorKey& sensor) {
    const auto cell = [](std::uint64_t id) { // TOML's integers stop at 2^63
        return id >> 63 == 0 ? std::to_string(id) : fmt::format("\"{}\"", id);
    };
    SettingRow row{{"volume_id", cell(sensor.layer.volumeId)}, {"layer_id", cell(sensor.layer.layerId)}};
    if (sensor.moduleId)
        row["module_id"] = cell(*sensor.moduleId);
    return row;
}

bool isRowOf(SettingRow row, const SensorKey& sensor) {
    return row.erase("efficiency") == 1 && row == rowNaming(sensor);
}

} // namespace

bool SensorPlan::losesHits() const {
    return !modules.empty() || std::ranges::any_of(layers, [](float efficiency) { return efficiency < 1; });
}

SensorPlan planSensors(const Study& study, const Dataset& data) {
    SensorPlanner planner(data, study[settings::inputEfficiency]);
    for (std::size_t i = 0; const SettingRow& row : study[settings::inputSensors])
        planner.apply({settings::inputSensors, row, i++});
    return planner.plan(study[settings::inputEfficiencySeed]);
}

double ownEfficiencyOf(const SettingRows& rows, const SensorKey& sensor) {
    double efficiency = 1;
    for (const SettingRow& row : rows)
        if (isRowOf(row, sensor))
            efficiency *= parseDouble(row.at("efficiency"), '.').value_or(1);
    return efficiency;
}

SettingRows withOwnEfficiency(SettingRows rows, const SensorKey& sensor, double efficiency) {
    const auto isOwn = [&](const SettingRow& row) { return isRowOf(row, sensor); };
    // The row keeps its place, by which a sweep names it.
    SettingRows::Rows& edited = rows.edit();
    const auto place = std::ranges::find_if(edited, isOwn) - edited.begin();
    std::erase_if(edited, isOwn);
    if (efficiency != 1)
        (*edited.insert(edited.begin() + place, rowNaming(sensor)))["efficiency"] = toToml(Value(efficiency));
    return rows;
}

} // namespace seedbed
