#include "compute/engine/run/collector.h"

#include "compute/base/core/stopwatch.h"
#include "compute/engine/scheduling/batching.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/grid/tables.h"
#include "compute/stages/misalign/misalignment.h"
#include "compute/stages/truth/targets.h"

#include <fmt/core.h>

#include <utility>

namespace seedbed {
namespace {

std::string wordDifference(const std::optional<std::string>& difference, std::string_view device,
                           std::string_view subject) {
    return difference ? fmt::format("{} differs from the reference on {}: {}.", device, subject, *difference) : "";
}

/// By value, since moves that cancel out can turn a geometry's −0 into 0.
bool isSamePlace(const Transform& one, const Transform& other) {
    return one.centre.x == other.centre.x && one.centre.y == other.centre.y && one.centre.z == other.centre.z &&
           std::ranges::equal(one.rotation, other.rotation);
}

DetectorFigures detectorFigures(const Geometry& geometry, const Misalignment& misalignment) {
    DetectorFigures figures{.modules = geometry.moduleCount(), .otherShapes = geometry.otherShapeCount()};
    for (std::size_t i = 0; i < misalignment.transforms.size(); ++i)
        figures.movedModules += isSamePlace(misalignment.transforms[i], geometry.transforms[i]) ? 0 : 1;
    return figures;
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
    if (request.job == Job::Fold) {
        m_fold = planFoldJob(request.study, *request.data);
        m_totals = TotalsSum(m_fold->plan.groupLimit());
    }
    for (const TableId id : request.tables) {
        if (isPerEvent(id) && !request.folder.empty())
            m_sinks.try_emplace(id, request.folder / tableFileName(nameOf(id)));
        else if (isPerEvent(id))
            m_sinks.try_emplace(id, request.spills ? heldTableBytes(request.study) : UINT64_MAX);
    }
    if (readsModules() && takesAllEvents())
        m_totals.add({.modules = {request.data->moduleHits, request.data->hitsOffModule}});
}

bool Collector::readsModules() const {
    return m_request.job == Job::Detector || (m_fold && m_fold->table == TableId::Modules) ||
           std::ranges::count(m_request.tables, TableId::Modules) > 0;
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
    if (readsModules() && !takesAllEvents())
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
    m_result.totals = std::exchange(m_totals, TotalsSum()).value();
    closeSinks();
    describeDetector();
    describeTruth();
    deriveFromTotals(m_result, m_request.tables, m_fold ? std::optional(m_fold->plan) : std::nullopt);
    return std::move(m_result);
}

void Collector::closeSinks() {
    for (auto& [id, sink] : m_sinks) {
        if (!m_request.folder.empty())
            sink.close();
        else if (sink.isOnDisk())
            m_result.stored[id] = sink.stored();
        else
            m_result.tables[id] = sink.takeHeld();
    }
}

void Collector::describeDetector() {
    const Dataset& data = *m_request.data;
    const Misalignment misalignment = planMisalignment(m_request.study, data);
    if (misalignment.file)
        summary().inputs.push_back(*misalignment.file);
    m_result.layers = layersTable(planGrid(m_request.study, data).layers);
    if (readsModules())
        m_result.modules = modulesTable(data, misalignment, std::vector<std::uint64_t>(misalignment.transforms.size()));
    if (m_request.job == Job::Detector)
        summary().detector = detectorFigures(*data.geometry, misalignment);
}

void Collector::describeTruth() {
    if (!m_result.totals.booklet || !m_result.totals.booklet->truth)
        return;
    summary().truthCuts = toText(truthCuts(m_request.study, *m_request.data));
    if (const auto warning = exactPositionsWarning(m_request.study, *m_request.data))
        summary().warnings.push_back(*warning);
}

} // namespace seedbed
