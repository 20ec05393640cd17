#include "compute/input/geometry/modules.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/parallel.h"

#include <atomic>
#include <mutex>

namespace seedbed {
namespace {

constexpr float onModuleReach = 1; // mm
constexpr double misfitShare = 0.01;

Column shapeNames(const Geometry& geometry) {
    static const Column names =
        Column::text(std::vector<std::string>{"rectangle", "trapezoid", "ring", "cylinder", "other"});
    return names.gather(mapped(geometry.masks, &Mask::shape));
}

} // namespace

ModuleCounts& ModuleCounts::operator+=(const ModuleCounts& more) {
    hits.resize(std::max(hits.size(), more.hits.size()));
    std::ranges::transform(more.hits, hits, hits.begin(), std::plus());
    offModule += more.offModule;
    return *this;
}

std::vector<std::uint32_t> matchLayers(const Geometry& geometry, const Layout& layout) {
    return mapped(layout, [&](const Layer& layer) { return geometry.findLayer(layer.volumeId, layer.layerId); });
}

bool namesModules(const Geometry& geometry, const Schema& hits) {
    // A module's id means nothing without those of its layer and volume.
    const auto isNamed = [&](std::string_view column, std::uint32_t ModuleLayer::* id) {
        return findField(hits, column) || std::ranges::none_of(geometry.layers, id);
    };
    return geometry.idsAreShared && findField(hits, "module_id") && isNamed("layer_id", &ModuleLayer::layerId) &&
           isNamed("volume_id", &ModuleLayer::volumeId);
}

ModuleCounts countModuleHits(const Event& event, const Geometry& geometry, std::span<const std::uint32_t> layers) {
    const shared::GeometryView view = geometry.view();
    const auto x = event.hits["x"].values<float>(), y = event.hits["y"].values<float>(),
               z = event.hits["z"].values<float>();
    const Column* ids = namesModules(geometry, event.hits.schema()) ? event.hits.find("module_id") : nullptr;
    std::vector<std::uint32_t> modules(event.layerStarts[layers.size()]);
    std::atomic<std::uint64_t> offModule = 0;
    parallelFor(layers.size(), [&](std::size_t layer) {
        for (std::uint32_t row = event.layerStarts[layer]; row < event.layerStarts[layer + 1]; ++row) {
            const Vector3 point{x[row], y[row], z[row]};
            const std::uint32_t named = ids ? findModuleById(view, layers[layer], ids->integer(row)) : NO_MODULE;
            const std::uint32_t module = modules[row] = named != NO_MODULE ? named : findNearestModule(view, point);
            const shared::Gap gap = gapToMask(geometry.masks[module], toLocal(geometry.transforms[module], point));
            const bool near =
                std::abs(gap.normal) <= onModuleReach && gap.lateralSquared <= onModuleReach * onModuleReach;
            const bool unmodelled = named != NO_MODULE && geometry.masks[module].shape == shared::MaskOther;
            if ((ids && named == NO_MODULE) || !(near || unmodelled))
                ++offModule;
        }
    });
    ModuleCounts counts{std::vector<std::uint64_t>(geometry.moduleCount()), offModule};
    for (const std::uint32_t module : modules)
        ++counts.hits[module];
    return counts;
}

ModuleCounts countModuleHits(const Dataset& data, EventRange events, const std::stop_token& stop) {
    const std::vector<std::uint32_t> layers = matchLayers(*data.geometry, data.layout);
    ModuleCounts total{std::vector<std::uint64_t>(data.geometry->moduleCount())};
    std::mutex totalMutex;
    parallelFor(events.size(), [&](std::size_t i) {
        throwIfStopped(stop);
        const ModuleCounts counts = countModuleHits(*data.event(events.first + i), *data.geometry, layers);
        const std::scoped_lock lock(totalMutex);
        total += counts;
    });
    return total;
}

bool geometryMisfits(const Dataset& data) {
    const auto hits = static_cast<double>(countHits(data, {0, data.events.size()}));
    return static_cast<double>(data.hitsOffModule) > misfitShare * hits;
}

Table placementsTable(const Geometry& geometry, std::span<const Transform> transforms) {
    std::vector<std::uint32_t> volumeIds, layerIds;
    for (const ModuleLayer& layer : geometry.layers) {
        volumeIds.resize(layer.endModule, layer.volumeId);
        layerIds.resize(layer.endModule, layer.layerId);
    }
    Table table{{"volume_id", volumeIds},
                {"layer_id", layerIds},
                {"module_id", geometry.moduleIds},
                {"cx", mapped(transforms, [](const Transform& at) { return at.centre.x; })},
                {"cy", mapped(transforms, [](const Transform& at) { return at.centre.y; })},
                {"cz", mapped(transforms, [](const Transform& at) { return at.centre.z; })}};
    for (int i = 0; i < 9; ++i)
        table.set(rotationColumn(i), mapped(transforms, [&](const Transform& at) { return at.rotation[i]; }));
    return table;
}

Table modulesTable(const Dataset& data, const Placements& placed, std::span<const std::uint64_t> hits) {
    const Geometry none;
    const Geometry& geometry = data.geometry ? *data.geometry : none;
    const std::span transforms = placed.transforms;
    const std::span shifts = placed.shifts;
    const Table placements = placementsTable(geometry, transforms);
    Table table;
    for (const auto& [name, column] : placements.columns()) {
        table.set(name, column);
        if (name == "module_id")
            table.set("shape", shapeNames(geometry));
    }
    table.set("shift_x", mapped(shifts, &Vector3::x));
    table.set("shift_y", mapped(shifts, &Vector3::y));
    table.set("shift_z", mapped(shifts, &Vector3::z));
    table.set("hits", std::vector<std::uint64_t>(hits.begin(), hits.end()));
    const Beam beam = data.beam;
    table.set("r", mapped(transforms, [&](const Transform& at) {
                  return shared::radiusOf(at.centre.x - beam.x, at.centre.y - beam.y);
              }));
    table.set("phi", mapped(transforms, [&](const Transform& at) {
                  return shared::azimuthOf(at.centre.x - beam.x, at.centre.y - beam.y);
              }));
    return table;
}

Schema modulesSchema() {
    return modulesTable({}, {}, {}).schema();
}

} // namespace seedbed
