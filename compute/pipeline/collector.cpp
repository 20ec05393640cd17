#include "compute/pipeline/collector.h"

#include "compute/booklet/no_seeds.h"
#include "compute/core/text.h"
#include "compute/detector/modules.h"
#include "compute/truth/targets.h"

#include <fmt/core.h>

#include <utility>

namespace seedbed {

Collector::Collector(const RunRequest& request, Summary summary)
    : m_request(request), m_result{.study = request.study, .summary = std::move(summary)} {
    m_result.summary.eventRange = request.events;
    if (request.job == Job::Fold)
        m_fold = planFoldJob(request.study, *request.data);
}

void Collector::addBatch(Pipeline& batch) {
    summary().grid += batch.gridFigures();
    if (m_request.job == Job::Booklet)
        summary().booklet = summary().booklet.value_or(BookletFigures()) += batch.bookletFigures();
    if (m_fold && isPerEvent(m_fold->table))
        m_folded = merge(m_folded, batch.foldPart());
    for (const TableId id : m_request.tables)
        if (isPerEvent(id))
            m_parts[id].push_back(batch.table(id));
    summary().timingsMs += batch.timings();
}

Result Collector::finish(Pipeline& whole) && {
    for (const TableId id : m_request.tables)
        if (id != TableId::Fold)
            m_result.tables[id] = isPerEvent(id) ? concatenate(std::exchange(m_parts[id], {})) : whole.table(id);
    if (m_fold)
        finishFold(whole);
    describeDetector(*whole.misalignment());
    addCaveats();
    return std::move(m_result);
}

void Collector::finishFold(Pipeline& whole) {
    m_result.fold = isPerEvent(m_fold->table) ? seedbed::finishFold(m_fold->plan, std::move(m_folded)) : whole.fold();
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
                            .hitsOffModule = countModuleHits(*m_request.data, m_request.events).offModule};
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
    if (summary().booklet && summary().booklet->seeds == 0)
        summary().warnings.push_back(whyNoSeeds(*summary().booklet, study));
    if (const std::uint64_t outside = summary().grid.below + summary().grid.above; outside > 0)
        summary().warnings.push_back(
            fmt::format("Outside the grid's range and {}: {}.",
                        study[settings::gridOutside] == Outside::Drop ? "left out" : "put in its edge bins",
                        counted(outside, "hit")));
}

} // namespace seedbed
