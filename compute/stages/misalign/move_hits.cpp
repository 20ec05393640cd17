#include "compute/stages/misalign/move_hits.h"

#include "compute/input/geometry/modules.h"
#include "kernels/stages/misalign/hit_motion.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// Calls `visit` with each array's name, its place in `detector` and its values on the host.
template <class AnyDetector, class Visit>
void forEachArray(AnyDetector& detector, const Dataset& data, const Visit& visit) {
    std::vector<std::uint32_t> alongR(data.layout.size());
    std::ranges::transform(data.layout, alongR.begin(), [](const Layer& layer) { return layer.axis == Axis::R; });
    visit("layer axes", detector.alongR, alongR);
    if (!data.geometry)
        return;
    const Geometry& geometry = *data.geometry;
    visit("layer links", detector.moduleLayers, matchLayers(geometry, data.layout));
    visit("tree nodes", detector.tree, geometry.tree);
    visit("layers", detector.layers, geometry.layers);
    visit("module ids", detector.moduleIds, geometry.moduleIds);
    visit("transforms", detector.transforms, geometry.transforms);
    visit("masks", detector.masks, geometry.masks);
    visit("grid edges", detector.edges, geometry.edges);
    visit("grid bins", detector.binStarts, geometry.binStarts);
    visit("grid entries", detector.binModules, geometry.binModules);
}

/// Calls `visit` with each hit's row, segment and position.
template <class Visit>
void forEachPosition(const Hits<Host>& hits, const Visit& visit) {
    const auto x = hits.table["x"].values<float>(), y = hits.table["y"].values<float>(),
               z = hits.table["z"].values<float>();
    for (std::uint32_t segment = 0; segment < hits.segments.count(); ++segment)
        for (std::uint32_t row = hits.starts[segment]; row < hits.starts[segment + 1]; ++row)
            visit(row, segment, Vector3{x[row], y[row], z[row]});
}

} // namespace

shared::HitPlanes hitPlanesOf(const DeviceTable& table, std::string_view idColumn) {
    shared::HitPlanes planes{table.stride(), table.offset("x"), table.offset("y"), table.offset("z"), 0, 0};
    if (!idColumn.empty()) {
        planes.id = table.offset(idColumn);
        planes.idPlanes = isWide(table.schema()[findField(table.schema(), idColumn).value()].type) ? 2 : 1;
    }
    return planes;
}

template <class Backend>
Detector<Backend> uploadDetector(Backend& backend, const Dataset& data) {
    Detector<Backend> detector{.geometry = data.geometry, .beam = data.beam};
    forEachArray(detector, data,
                 [&](std::string_view, auto& array, const auto& values) { array = backend.upload(values); });
    return detector;
}

template <class Backend>
std::optional<std::string> findReadBackDifference(Backend& backend, const Dataset& data,
                                                  const Detector<Backend>& detector,
                                                  const Misaligned<Backend>& misaligned) {
    std::optional<std::string> difference;
    const auto compare = [&](std::string_view name, const auto& array, const auto& values) {
        const auto readBack = backend.download(array);
        if (!difference && !std::ranges::equal(std::as_bytes(std::span(readBack)), std::as_bytes(std::span(values))))
            difference = fmt::format("the detector's {} read back from the device differ from the host's", name);
    };
    forEachArray(detector, data, compare);
    compare("motions", misaligned.motions, misaligned.plan->motions);
    return difference;
}

template Detector<Host> uploadDetector(Host&, const Dataset&);
template Detector<Stream> uploadDetector(Stream&, const Dataset&);
template std::optional<std::string> findReadBackDifference(Host&, const Dataset&, const Detector<Host>&,
                                                           const Misaligned<Host>&);
template std::optional<std::string> findReadBackDifference(Stream&, const Dataset&, const Detector<Stream>&,
                                                           const Misaligned<Stream>&);

std::vector<std::uint32_t> findModules(Host& /*host*/, const Hits<Host>& hits, const Detector<Host>& detector) {
    const shared::GeometryView view = detector.geometry->view();
    const Column* ids = namesModules(*detector.geometry, hits.table.schema()) ? hits.table.find("module_id") : nullptr;
    std::vector<std::uint32_t> modules(hits.segments.hitCount());
    forEachPosition(hits, [&](std::uint32_t row, std::uint32_t segment, Vector3 point) {
        const std::uint32_t layer = detector.moduleLayers[segment % hits.segments.layerCount];
        const std::uint32_t named = ids ? findModuleById(view, layer, ids->integer(row)) : NO_MODULE;
        modules[row] = named != NO_MODULE ? named : findNearestModule(view, point);
    });
    return modules;
}

Buffer<std::uint32_t> findModules(Stream& stream, const Hits<Stream>& hits, const Detector<Stream>& detector) {
    const DeviceTable& table = hits.table;
    const auto modules = stream.allocate<std::uint32_t>(table.rowCount());
    stream.launch({"stages/misalign/find_modules.cl", "findModules"}, Shape::items(table.rowCount()), table.words(),
                  hitPlanesOf(table, namesModules(*detector.geometry, table.schema()) ? "module_id" : ""),
                  table.rowCount(), hits.starts, hits.segments.count(), detector.moduleLayers, hits.segments.layerCount,
                  detector.tree, detector.layers, detector.moduleIds, detector.transforms, detector.masks,
                  detector.edges, detector.binStarts, detector.binModules, modules);
    return modules;
}

Hits<Host> moveHits(Host& host, const Hits<Host>& hits, const Detector<Host>& detector,
                    const Misaligned<Host>& misaligned) {
    const Misalignment& plan = *misaligned.plan;
    if (!plan.changesHits())
        return hits;
    const auto modules = plan.motions.size() > 1 ? findModules(host, hits, detector) : std::vector<std::uint32_t>();
    const Segments& segments = hits.segments;
    const Column& ids = hits.table["hit_id"];
    std::vector<float> x(ids.size()), y(ids.size()), z(ids.size());
    forEachPosition(hits, [&](std::uint32_t row, std::uint32_t segment, Vector3 point) {
        if (plan.smears())
            point = smearHit({plan.smearAround, plan.smearAlong}, detector.beam,
                             detector.alongR[segment % segments.layerCount] != 0,
                             segments.eventNumbers[segment / segments.layerCount], ids.integer(row), point);
        if (!plan.motions.empty())
            point = moveBy(plan.motions[modules.empty() ? 0 : modules[row]], point);
        x[row] = point.x;
        y[row] = point.y;
        z[row] = point.z;
    });
    Hits<Host> moved = hits;
    moved.table.set("x", std::move(x));
    moved.table.set("y", std::move(y));
    moved.table.set("z", std::move(z));
    return moved;
}

Hits<Stream> moveHits(Stream& stream, const Hits<Stream>& hits, const Detector<Stream>& detector,
                      const Misaligned<Stream>& misaligned) {
    const Misalignment& plan = *misaligned.plan;
    if (!plan.changesHits())
        return hits;
    const auto modules = plan.motions.size() > 1 ? findModules(stream, hits, detector) : Buffer<std::uint32_t>();
    const auto eventNumbers = plan.smears() ? stream.upload(hits.segments.eventNumbers) : Buffer<std::uint64_t>();
    const DeviceTable& table = hits.table;
    Hits<Stream> moved = hits;
    moved.table = DeviceTable(stream, table.schema(), table.rowCount());
    stream.launch({"stages/misalign/move_hits.cl", "moveHits"}, Shape::items(table.rowCount()), table.words(),
                  hitPlanesOf(table, "hit_id"), table.rowCount(), table.planeCount(), modules, misaligned.motions,
                  hits.starts, hits.segments.count(), detector.alongR, hits.segments.layerCount, eventNumbers,
                  shared::Smear{plan.smearAround, plan.smearAlong}, detector.beam, moved.table.words());
    return moved;
}

} // namespace seedbed
