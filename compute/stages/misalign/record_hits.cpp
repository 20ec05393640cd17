#include "compute/stages/misalign/record_hits.h"

namespace seedbed {
namespace {

template <class Backend>
typename Backend::template Array<std::uint32_t> modulesIfNeeded(Backend& backend, const Hits<Backend>& hits,
                                                                const Detector<Backend>& detector,
                                                                const SensorPlan& plan) {
    if (plan.modules.empty() || !detector.geometry)
        return {};
    return findModules(backend, hits, detector);
}

} // namespace

std::vector<std::uint32_t> flagRecordedHits(Host& host, const Hits<Host>& hits, const Detector<Host>& detector,
                                            const SensorPlan& plan) {
    const std::vector<std::uint32_t> modules = modulesIfNeeded(host, hits, detector, plan);
    const Segments& segments = hits.segments;
    const Column &hitIds = hits.table["hit_id"], *moduleIds = hits.table.find("module_id");
    const auto ofModule = [&](std::uint32_t layer, std::uint64_t module) {
        return shared::efficiencyOfModule(plan.modules.data(), plan.modules.size(), layer, module);
    };
    std::vector<std::uint32_t> flags(segments.hitCount());
    for (std::uint32_t segment = 0; segment < segments.count(); ++segment) {
        const std::uint32_t layer = segment % segments.layerCount;
        for (std::uint32_t row = segments.starts[segment]; row < segments.starts[segment + 1]; ++row) {
            float efficiency = plan.layers[layer];
            if (!plan.modules.empty())
                efficiency *= modules.empty() ? ofModule(layer, moduleIds->integer(row)) : ofModule(0, modules[row]);
            flags[row] = shared::isRecorded(efficiency, plan.seed, segments.eventNumbers[segment / segments.layerCount],
                                            hitIds.integer(row));
        }
    }
    return flags;
}

Buffer<std::uint32_t> flagRecordedHits(Stream& stream, const Hits<Stream>& hits, const Detector<Stream>& detector,
                                       const SensorPlan& plan) {
    const DeviceTable& table = hits.table;
    const Segments& segments = hits.segments;
    const auto flags = stream.allocate<std::uint32_t>(table.rowCount());
    stream.launch({"stages/misalign/sensors.cl", "flagRecordedHits"}, Shape::items(table.rowCount()), table.words(),
                  hitPlanesOf(table, "hit_id"),
                  hitPlanesOf(table, findField(table.schema(), "module_id") ? "module_id" : ""), table.rowCount(),
                  hits.starts, segments.count(), segments.layerCount, stream.upload(segments.eventNumbers),
                  stream.upload(plan.layers), modulesIfNeeded(stream, hits, detector, plan),
                  stream.upload(plan.modules), static_cast<std::uint32_t>(plan.modules.size()), plan.seed, flags);
    return flags;
}

std::vector<std::uint64_t> unrecordedHitIds(const Study& study, const Dataset& data, const Event& event) {
    const SensorPlan plan = planSensors(study, data);
    if (!plan.losesHits())
        return {};
    Host host;
    const Segments segments{{event.number}, static_cast<std::uint32_t>(data.layout.size()), event.layerStarts};
    const std::vector<std::uint32_t> flags =
        flagRecordedHits(host, makeHits(host, event.hits, segments), uploadDetector(host, data), plan);
    const Column& all = event.hits["hit_id"];
    std::vector<std::uint64_t> ids;
    for (std::size_t row = 0; row < flags.size(); ++row)
        if (flags[row] == 0)
            ids.push_back(all.integer(row));
    std::ranges::sort(ids);
    return ids;
}

} // namespace seedbed
