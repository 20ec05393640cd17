#include "compute/pipeline/run.h"

#include "compute/core/text.h"
#include "compute/grid/problems.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/schemas.h"
#include "compute/pipeline/settings.h"
#include "compute/pipeline/validate.h"
#include "compute/truth/settings.h"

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

/// Adds up what the batches of a run give.
class Collector {
public:
    Collector(const RunRequest& request, Summary summary)
        : m_request(request), m_result{.study = request.study, .summary = std::move(summary)} {
        if (request.job == Job::Fold)
            m_fold = planFoldJob(request.study, *request.data);
    }

    Summary& summary() { return m_result.summary; }

    void add(Pipeline& batch) {
        summary().grid += batch.gridFigures();
        if (m_request.job == Job::Booklet)
            summary().booklet = summary().booklet.value_or(BookletFigures()) += batch.bookletFigures();
        if (m_fold && (m_isFirst || isPerEvent(m_fold->table)))
            m_folded = merge(m_folded, batch.foldPart());
        for (const TableId id : m_request.tables)
            if (id != TableId::Fold && (m_isFirst || isPerEvent(id)))
                m_parts[id].push_back(batch.table(id));
        summary().timingsMs += batch.timings();
        m_isFirst = false;
    }

    Result finish() && {
        for (auto& [id, parts] : m_parts)
            m_result.tables[id] = concatenate(std::exchange(parts, {}));
        if (m_fold) {
            m_result.fold = finishFold(m_fold->plan, std::move(m_folded));
            m_result.tables[TableId::Fold] = m_result.fold->table;
            summary().groups = m_result.fold->groupCount();
            std::ranges::copy(m_result.fold->warnings(), std::back_inserter(summary().warnings));
        }
        if (summary().booklet && summary().booklet->truth) {
            summary().truthCuts = toText(truthCuts(m_request.study));
            if (m_request.data->exactPositions)
                summary().warnings.emplace_back("The positions are the simulation's exact ones, so the results are "
                                                "optimistic. input.smear gives them a resolution.");
        }
        if (const std::uint64_t outside = summary().grid.below + summary().grid.above; outside > 0)
            summary().warnings.push_back(fmt::format(
                "Outside the grid's range and {}: {}.",
                m_request.study[settings::gridOutside] == Outside::Drop ? "left out" : "put in its edge bins",
                counted(outside, "hit")));
        return std::move(m_result);
    }

private:
    const RunRequest& m_request;
    Result m_result;
    std::map<TableId, std::vector<Table>> m_parts;
    std::optional<FoldJob> m_fold;
    Aggregates m_folded;
    bool m_isFirst = true;
};

} // namespace

Result run(const RunRequest& request, const Device* device, const Progress& progress) {
    const std::optional<DeviceInfo> info = device ? std::optional(device->info()) : std::nullopt;
    Collector collector(request, startSummary(request, info));
    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device);
    for (EventRange batch{0, request.events.first}; batch.end < request.events.end;) {
        progress.report(batch.end - request.events.first, request.events.size());
        batch = nextBatch(request, batch.end, info);
        pipeline->select(request.data, batch, request.study, progress.stop);
        collector.add(*pipeline);
        if (request.verify && collector.summary().verified != false)
            verifyBatch(*pipeline, request, batch, progress.stop, collector.summary());
    }
    collector.summary().peakDeviceBytes = device ? device->peakBytes() : 0;
    progress.report(request.events.size(), request.events.size());
    return std::move(collector).finish();
}

} // namespace seedbed
