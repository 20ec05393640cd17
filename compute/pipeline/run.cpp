#include "compute/pipeline/run.h"

#include "compute/core/text.h"
#include "compute/grid/problems.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/settings.h"
#include "compute/pipeline/validate.h"

#include <fmt/core.h>

#include <utility>

namespace seedbed {
namespace {

/// Enough work to fill a device, and little enough for progress and Cancel to be prompt.
constexpr std::uint64_t gpuBatchHits = 8'000'000;
constexpr std::uint64_t cpuBatchHits = 500'000;

/// The longest run of events from `first` that fits in half the memory, which leaves room for later stages and for
/// previews. Validation has seen to it that one event fits.
EventRange nextBatch(const RunRequest& request, std::size_t first, const std::optional<DeviceInfo>& device) {
    const std::uint64_t budget = memoryBudget(deviceOptions(request.study).memoryBytes, device) / 2;
    const std::uint64_t mostHits = device && device->kind != DeviceKind::Cpu ? gpuBatchHits : cpuBatchHits;
    EventRange batch{first, first + 1};
    for (std::uint64_t hits = request.data->events[first].hits.rowCount(); batch.end < request.events.end;
         ++batch.end) {
        hits += request.data->events[batch.end].hits.rowCount();
        const GridMemory memory = estimateGridMemory(request.study, *request.data, batch.size() + 1, hits);
        if (hits > mostHits || memory.cells > 32 * mostHits || memory.totalBytes > budget ||
            (device && memory.largestBufferBytes > device->maxAllocationBytes))
            break;
    }
    return batch;
}

Summary startSummary(const RunRequest& request, const std::optional<DeviceInfo>& device) {
    const std::vector<Problem> problems = validate(request.study, request.job, request.data.get(), device);
    requireValid(problems);
    Summary summary{.job = request.job,
                    .inputs = request.data->files,
                    .device = device ? device->name : "reference",
                    .events = request.events.size(),
                    .layers = request.data->layout.size(),
                    .skipped = request.data->skipped,
                    .warnings = request.data->warnings,
                    .timingsMs = {.read = request.data->readMs}};
    for (const Problem& caution : problems)
        summary.warnings.push_back(toText(caution));
    return summary;
}

void verifyBatch(Pipeline& pipeline, const RunRequest& request, EventRange batch, const std::stop_token& stop,
                 Summary& summary) {
    const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
    reference->select(request.data, batch, request.study, stop);
    const std::optional<std::string> difference = findDifference(pipeline, *reference, request.job);
    summary.verified = !difference;
    if (difference)
        summary.difference = fmt::format("{} differs from the reference on events {}:{}: {}.", summary.device,
                                         batch.first, batch.end, *difference);
}

void warnOfHitsOutside(const Study& study, Summary& summary) {
    if (const std::uint64_t outside = summary.grid.below + summary.grid.above; outside > 0)
        summary.warnings.push_back(
            fmt::format("{} outside the grid's range {}.", counted(outside, "hit"),
                        study[settings::gridOutside] == Outside::Drop ? "left out" : "went to its edge bins"));
}

} // namespace

Result run(const RunRequest& request, const Device* device, const Progress& progress) {
    const std::optional<DeviceInfo> info = device ? std::optional(device->info()) : std::nullopt;
    Result result{.study = request.study, .summary = startSummary(request, info)};
    Summary& summary = result.summary;
    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device);
    std::map<TableId, std::vector<Table>> parts;
    for (EventRange batch{0, request.events.first}; batch.end < request.events.end;) {
        progress.report(batch.end - request.events.first, request.events.size());
        batch = nextBatch(request, batch.end, info);
        pipeline->select(request.data, batch, request.study, progress.stop);
        summary.grid += pipeline->gridFigures();
        for (const TableId id : request.tables)
            if (id != TableId::Layers || parts[id].empty())
                parts[id].push_back(pipeline->table(id));
        if (request.verify && summary.verified != false)
            verifyBatch(*pipeline, request, batch, progress.stop, summary);
        summary.timingsMs += pipeline->timings();
    }
    for (auto& [id, tables] : parts)
        result.tables[id] = concatenate(std::exchange(tables, {}));
    warnOfHitsOutside(request.study, summary);
    summary.peakDeviceBytes = device ? device->peakBytes() : 0;
    progress.report(request.events.size(), request.events.size());
    return result;
}

} // namespace seedbed
