#include "compute/pipeline/collector.h"

#include "compute/core/stopwatch.h"
#include "compute/fold/fold.h"
#include "compute/grid/tables.h"
#include "compute/pipeline/batching.h"
#include "compute/pipeline/pipeline.h"
#include "compute/truth/targets.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

std::string wordDifference(const std::optional<std::string>& difference, std::string_view device,
                           std::string_view subject) {
    return difference ? fmt::format("{} differs from the reference on {}: {}.", device, subject, *difference) : "";
}

} // namespace

struct Collector::Part {
    RunTotals totals;
    std::map<TableId, TableSink::Rows> rows;
    Timings timings;
    std::string difference;
    BatchCommit callersCommit;
};

Collector::Collector(const RunRequest& request, Summary summary)
    : m_request(request), m_result{.study = request.study, .summary = std::move(summary)} {
    if (request.job == Job::Fold)
        m_fold = planFoldJob(request.study, *request.data);
    for (const TableId id : request.tables) {
        if (isPerEvent(id) && !request.folder.empty())
            m_sinks.try_emplace(id, request.folder / tableFileName(nameOf(id)));
        else if (isPerEvent(id))
            m_sinks.try_emplace(id, request.spills ? heldTableBytes(request.study) : UINT64_MAX);
    }
}

RunTotals Collector::totalsOf(Pipeline& pipeline, EventRange events) const {
    RunTotals totals{.events = events.size()};
    if (m_fold && !isPerEvent(m_fold->table))
        totals.grid.hits = totals.grid.inputHits = countHits(*m_request.data, events);
    else
        totals.grid = pipeline.gridFigures();
    if (m_request.job == Job::Booklet)
        totals.booklet = pipeline.bookletFigures();
    if (m_fold && isPerEvent(m_fold->table))
        totals.fold = pipeline.foldPart();
    if (m_request.job == Job::Detector || (m_fold && m_fold->table == TableId::Modules))
        totals.modules = countModuleHits(*m_request.data, events, pipeline.stopToken());
    return totals;
}

BatchCommit Collector::gather(Pipeline& pipeline, EventRange events, const std::string& deviceName) {
    const auto part = std::make_shared<Part>();
    part->totals = totalsOf(pipeline, events);
    BatchTables tables;
    for (const auto& [id, sink] : m_sinks)
        tables[id] = pipeline.table(id);
    part->timings = pipeline.timings();
    if (m_request.verify) {
        const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
        reference->select(m_request.data, events, m_request.study, pipeline.stopToken());
        part->difference = wordDifference(findDifference(pipeline, *reference, m_request.job), deviceName,
                                          fmt::format("events {}:{}", events.first, events.end));
    }
    if (m_request.afterBatch)
        part->callersCommit = m_request.afterBatch(pipeline, events, tables);
    const Stopwatch watch;
    for (const auto& [id, sink] : m_sinks)
        part->rows[id] = sink.prepare(tables.at(id), pipeline.stopToken());
    part->timings.write = m_sinks.empty() ? 0 : watch.elapsedMs();
    return [this, part] { commit(std::move(*part)); };
}

void Collector::commit(Part part) {
    m_totals.add(std::move(part.totals));
    const Stopwatch watch;
    for (auto& [id, rows] : part.rows)
        m_sinks.at(id).append(std::move(rows));
    part.timings.write += m_sinks.empty() ? 0 : watch.elapsedMs();
    summary().timingsMs += part.timings;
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
    recordVerdict(wordDifference(pipeline->checkDetector(), summary().device, "the geometry"));
}

Result Collector::finish() && {
    const RunTotals& totals = m_result.totals = m_totals.value();
    summary().events = totals.events;
    summary().grid = totals.grid;
    summary().booklet = totals.booklet;
    for (auto& [id, sink] : m_sinks) {
        if (!m_request.folder.empty())
            sink.close();
        else if (sink.isOnDisk())
            m_result.stored[id] = sink.stored();
        else
            m_result.tables[id] = sink.takeHeld();
    }
    const Misalignment misalignment = planMisalignment(m_request.study, *m_request.data);
    for (const TableId id : m_request.tables)
        if (!isPerEvent(id) && id != TableId::Fold)
            m_result.tables[id] = tableOfRun(id, misalignment);
    if (m_fold)
        finishFold(misalignment);
    describeDetector(misalignment);
    addCaveats();
    return std::move(m_result);
}

Table Collector::tableOfRun(TableId id, const Misalignment& misalignment) const {
    if (id == TableId::Layers)
        return layersTable(planGrid(m_request.study, *m_request.data).layers);
    std::vector<std::uint64_t> hits = m_result.totals.modules.hits;
    hits.resize(misalignment.transforms.size()); // no events leave it empty
    return modulesTable(*m_request.data, misalignment, hits);
}

void Collector::finishFold(const Misalignment& misalignment) {
    Host host;
    m_result.fold =
        seedbed::finishFold(m_fold->plan, isPerEvent(m_fold->table)
                                              ? m_result.totals.fold
                                              : foldBatch(host, m_fold->plan, tableOfRun(m_fold->table, misalignment)));
    m_result.tables[TableId::Fold] = m_result.fold->table;
    summary().groups = m_result.fold->groupCount();
    std::ranges::copy(m_result.fold->warnings(), std::back_inserter(summary().warnings));
}

void Collector::describeDetector(const Misalignment& misalignment) {
    if (misalignment.file)
        summary().inputs.push_back(*misalignment.file);
    if (m_request.job != Job::Detector)
        return;
    const Geometry& geometry = *m_request.data->geometry;
    DetectorFigures figures{.modules = geometry.moduleCount(),
                            .otherShapes = geometry.otherShapeCount(),
                            .hitsOffModule = m_result.totals.modules.offModule};
    const auto bytesOf = [](const Transform& transform) { return std::as_bytes(std::span(&transform, 1)); };
    for (std::size_t i = 0; i < misalignment.transforms.size(); ++i)
        figures.movedModules +=
            std::ranges::equal(bytesOf(misalignment.transforms[i]), bytesOf(geometry.transforms[i])) ? 0 : 1;
    summary().detector = figures;
}

void Collector::addCaveats() {
    const Study& study = m_request.study;
    if (summary().booklet && summary().booklet->truth) {
        summary().truthCuts = toText(truthCuts(study, *m_request.data));
        if (m_request.data->exactPositions && !study.changes().contains("input.smear"))
            summary().warnings.emplace_back("The positions are the simulation's exact ones, so the results are "
                                            "optimistic. input.smear gives them a resolution.");
    }
    std::ranges::copy(warningsOf(m_result.totals, study), std::back_inserter(summary().warnings));
}

} // namespace seedbed
