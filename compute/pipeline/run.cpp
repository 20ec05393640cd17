#include "compute/pipeline/run.h"

#include "compute/grid/problems.h"
#include "compute/pipeline/collector.h"
#include "compute/pipeline/settings.h"
#include "compute/pipeline/validate.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// Enough work to fill a device, and little enough for progress and Cancel to be prompt.
constexpr std::uint64_t gpuBatchHits = 8'000'000;
constexpr std::uint64_t cpuBatchHits = 500'000;

Summary startSummary(const RunRequest& request, const std::optional<DeviceInfo>& device) {
    const std::vector<Problem> problems = validate(request.study, request.job, request.data.get(), device);
    requireValid(problems);
    if (request.data->events.empty() && (request.job == Job::Grid || request.job == Job::Booklet))
        throw InputError("The input is a geometry without hits", "Add files of hits, or use `seedbed detector`");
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

void recordVerdict(const std::optional<std::string>& difference, std::string_view subject, Summary& summary) {
    summary.verified = !difference;
    if (difference)
        summary.difference =
            fmt::format("{} differs from the reference on {}: {}.", summary.device, subject, *difference);
}

void verifyBatch(Pipeline& pipeline, const RunRequest& request, EventRange batch, const std::stop_token& stop,
                 Summary& summary) {
    const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
    reference->select(request.data, batch, request.study, stop);
    recordVerdict(findDifference(pipeline, *reference, request.job),
                  fmt::format("events {}:{}", batch.first, batch.end), summary);
}

} // namespace

EventRange firstBatch(const Study& study, const Dataset& data, EventRange events,
                      const std::optional<DeviceInfo>& device) {
    // Half the memory leaves room for later stages and for previews. Validation has seen to it that one event fits.
    const std::uint64_t budget = memoryBudget(deviceOptions(study).memoryBytes, device) / 2;
    const std::uint64_t mostHits = device && device->kind != DeviceKind::Cpu ? gpuBatchHits : cpuBatchHits;
    EventRange batch{events.first, events.first + 1};
    for (std::uint64_t hits = data.events[events.first].hitCount; batch.end < events.end; ++batch.end) {
        hits += data.events[batch.end].hitCount;
        const GridMemory memory = estimateGridMemory(study, data, batch.size() + 1, hits);
        if (hits > mostHits || memory.cells > 32 * mostHits || memory.totalBytes > budget ||
            (device && memory.largestBufferBytes > device->maxAllocationBytes))
            break;
    }
    return batch;
}

Result run(const RunRequest& request, const Device* device, const Progress& progress) {
    const std::optional<DeviceInfo> info = device ? std::optional(device->info()) : std::nullopt;
    Collector collector(request, startSummary(request, info));
    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device);
    for (EventRange batch{0, request.events.first}; batch.end < request.events.end;) {
        progress.report(batch.end - request.events.first, request.events.size());
        batch = firstBatch(request.study, *request.data, {batch.end, request.events.end}, info);
        pipeline->select(request.data, batch, request.study, progress.stop);
        collector.addBatch(*pipeline);
        if (request.verify && collector.summary().verified != false)
            verifyBatch(*pipeline, request, batch, progress.stop, collector.summary());
        if (request.afterBatch)
            request.afterBatch(*pipeline, batch);
    }
    pipeline->select(request.data, request.events, request.study, progress.stop);
    if (request.verify && request.events.size() == 0) // a geometry alone
        recordVerdict(pipeline->checkDetector(), "the geometry", collector.summary());
    Result result = std::move(collector).finish(*pipeline);
    result.summary.peakDeviceBytes = device ? device->peakBytes() : 0;
    progress.report(request.events.size(), request.events.size());
    return result;
}

Summary saveResult(const Result& result, const std::filesystem::path& folder, Overwrite overwrite) {
    Summary summary = result.summary;
    ResultFiles files{.study = result.study, .inputs = summary.inputs, .summaryJson = [&](double writeMs) {
                          summary.timingsMs.write = writeMs;
                          return toJson(summary);
                      }};
    for (const auto& [id, table] : result.tables)
        files.tables.emplace(nameOf(id), table);
    saveResultFolder(files, folder, overwrite);
    return summary;
}

} // namespace seedbed
