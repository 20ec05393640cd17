#include "compute/engine/run/collector.h"

#include "compute/base/core/stopwatch.h"
#include "compute/engine/scheduling/batching.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/verify.h"
#include "compute/stages/hits/simulation_stage.h"

#include <fmt/core.h>

#include <utility>

namespace seedbed {

struct Collector::Part {
    RunTotals totals;
    std::map<TableId, TableSink::Rows> rows;
    Timings timings;
    std::string difference;
    BatchCommit callersCommit;
};

Collector::Collector(const RunRequest& request, Summary summary)
    : m_request(request),
      m_stages(request.job.stages()),
      m_result{.study = request.study, .summary = std::move(summary)} {
    if (m_stages.contains(stages::fold)) {
        m_fold = planFoldJob(request.study, *request.data);
        m_totals = TotalsSum(m_fold->plan.groupLimit());
    }
    for (const TableId id : request.tables) {
        if (infoOf(id).perEvent && !request.folder.empty())
            m_sinks.try_emplace(id, request.folder / tableFileName(id.name));
        else if (infoOf(id).perEvent)
            m_sinks.try_emplace(id, request.spills ? heldTableBytes(request.study) : UINT64_MAX);
    }
}

RunTotals Collector::totalsOf(Pipeline& pipeline) const {
    const EventRange events = pipeline.events();
    const bool foldsEvents = m_fold && infoOf(m_fold->table).perEvent;
    if (m_request.job == jobs::fold && !foldsEvents) // then no hit need be read
        return {events.size(), {{"hits", countHits(*m_request.data, events)}}};
    RunTotals totals{events.size(), pipeline.counts(m_stages)};
    if (foldsEvents)
        totals.fold = foldPartOf(pipeline);
    return totals;
}

std::string Collector::verify(Pipeline& pipeline, std::string_view deviceName, std::string_view what) const {
    const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
    reference->select(m_request.data, pipeline.events(), m_request.study, pipeline.stopToken());
    const std::optional<std::string> difference =
        findDifference(pipeline, *reference, m_request.job.with(stages::simulation));
    return difference ? fmt::format("{} differs from the reference on {}: {}.", deviceName, what, *difference) : "";
}

BatchCommit Collector::gather(Pipeline& pipeline, const std::string& deviceName) {
    const auto part = std::make_shared<Part>(Part{totalsOf(pipeline)});
    for (const auto& [id, sink] : m_sinks)
        pipeline.table(id); // so that making them is not timed as writing
    if (m_request.afterBatch)
        part->callersCommit = m_request.afterBatch(pipeline);
    part->timings = pipeline.timings(allStages());
    if (m_request.verify)
        part->difference =
            verify(pipeline, deviceName, fmt::format("events {}:{}", pipeline.events().first, pipeline.events().end));
    const Stopwatch watch;
    for (const auto& [id, sink] : m_sinks)
        part->rows[id] = sink.prepare(pipeline.table(id), pipeline.stopToken());
    part->timings["write"] = m_sinks.empty() ? 0 : watch.elapsedMs();
    return [this, part] { commit(std::move(*part)); };
}

void Collector::commit(Part part) {
    m_totals.add(std::move(part.totals));
    const Stopwatch watch;
    for (auto& [id, rows] : part.rows)
        m_sinks.at(id).append(std::move(rows));
    part.timings["write"] += m_sinks.empty() ? 0 : watch.elapsedMs();
    addTimings(summary().timingsMs, part.timings);
    if (m_request.verify)
        recordVerdict(part.difference);
    if (part.callersCommit)
        part.callersCommit();
}

void Collector::recordVerdict(const std::string& difference) {
    if (summary().difference.empty())
        summary().difference = difference;
    summary().verified = summary().difference.empty();
}

void Collector::verifyGeometry(const Device* device) {
    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device);
    pipeline->select(m_request.data, {}, m_request.study);
    recordVerdict(verify(*pipeline, summary().device, "the geometry"));
}

Result Collector::finish(Pipeline& whole, const std::stop_token& stop) && {
    m_totals.add(describe(whole, stop));
    m_result.totals = std::exchange(m_totals, TotalsSum()).value();
    closeSinks();
    deriveFromTotals(m_result, m_request.tables, m_fold ? std::optional(m_fold->plan) : std::nullopt);
    return std::move(m_result);
}

void Collector::closeSinks() {
    for (auto& [id, sink] : m_sinks) {
        if (!m_request.folder.empty())
            sink.close();
        else if (sink.isOnDisk())
            m_result.stored[std::string(id.name)] = sink.stored();
        else
            m_result.tables[std::string(id.name)] = sink.takeHeld();
    }
}

RunTotals Collector::describe(Pipeline& whole, const std::stop_token& stop) {
    whole.select(m_request.data, m_request.events, m_request.study, stop);
    RunTotals totals;
    for (const Stage* stage : inOrder(m_stages)) {
        RunFacts facts = stage->facts ? stage->facts(whole) : RunFacts();
        totals.counts.merge(facts.counts);
        if (!facts.lines.empty())
            summary().lines[std::string(stage->id.name)] = facts.lines;
        std::ranges::move(facts.warnings, std::back_inserter(summary().warnings));
        std::ranges::move(facts.inputs, std::back_inserter(summary().inputs));
    }
    std::vector<TableId> wanted = m_request.tables;
    if (m_fold)
        wanted.push_back(m_fold->table);
    for (const TableId id : wanted)
        if (!infoOf(id).perEvent && id != tables::fold)
            totals.tables[std::string(id.name)] = whole.table(id);
    return totals;
}

} // namespace seedbed
