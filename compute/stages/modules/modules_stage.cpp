#include "compute/stages/modules/modules_stage.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/truth/hit_particles.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// The dataset has the counts of all its events, so only a part of them is counted again.
const ModuleCounts& moduleCountsOf(auto& batch) {
    return batch.keep(stages::input, [&] {
        const Dataset& data = batch.data();
        return batch.events().size() == data.events.size() ? ModuleCounts{data.moduleHits, data.hitsOffModule}
                                                           : countModuleHits(data, batch.events(), batch.stopToken());
    });
}

/// By value, since moves that cancel out can turn a geometry's −0 into 0.
bool isSamePlace(const Transform& one, const Transform& other) {
    return one.centre.x == other.centre.x && one.centre.y == other.centre.y && one.centre.z == other.centre.z &&
           std::ranges::equal(one.rotation, other.rotation);
}

RunFacts moduleFacts(Pipeline& run) {
    const Geometry& geometry = *run.data().geometry;
    const std::vector<Transform>& placed = misalignmentOf(run)->transforms;
    std::uint64_t moved = 0;
    for (std::size_t i = 0; i < placed.size(); ++i)
        moved += isSamePlace(placed[i], geometry.transforms[i]) ? 0 : 1;
    return {{{"modules", geometry.moduleCount()},
             {"other_shapes", geometry.otherShapeCount()},
             {"moved_modules", moved},
             {"hits_off_module", onBatch(run, [](auto& batch) { return moduleCountsOf(batch).offModule; })}}};
}

std::string moduleLines(const Metrics& metrics) {
    return labelled("modules", fmt::format("{}, of which {} moved and {} have a shape that is not modelled",
                                           toText(metrics["modules"]), toText(metrics["moved_modules"]),
                                           toText(metrics["other_shapes"]))) +
           labelled("off module", counted(metrics["hits_off_module"].count(), "hit"));
}

std::vector<Problem> moduleProblems(const Checked& checked) {
    if (!checked.data || checked.data->geometry)
        return {};
    return {{"input.detector", "The input has no geometry. Put its detectors.csv beside the events, or name it here."}};
}

const DeclaredStage modulesStage{{
    .id = stages::modules,
    .reads = {stages::labelling},
    .job = &jobs::detector,
    .timedAs = "misalign",
    .tables = {{.name = tables::modules.name,
                .rows =
                    [](auto& batch) {
                        return modulesTable(batch.data(), *misalignedOf(batch).plan, moduleCountsOf(batch).hits);
                    },
                .schema = [](const Study&, const Dataset&) { return withAzimuth(modulesSchema()); },
                .existsFor = [](const Dataset& data) { return data.geometry != nullptr; },
                .perEvent = false,
                .addsUp = {"hits"}},
               {.name = tables::hitsWithParticles.name,
                .rows = [](Pipeline& batch) { return batch.table(tables::hitsWithParticles); },
                .onlyOnRequest = true}},
    .metrics = {{.key = "modules", .label = "Modules", .addsUp = false, .shown = Shown::InSummary},
                {.key = "other_shapes", .label = "Other shapes", .addsUp = false, .shown = Shown::InSummary},
                {.key = "moved_modules", .label = "Moved modules", .addsUp = false, .shown = Shown::InSummary},
                {.key = "hits_off_module", .label = "Hits off module", .shown = Shown::InSummary}},
    .facts = moduleFacts,
    .lines = moduleLines,
    .problems = moduleProblems,
}};

} // namespace
} // namespace seedbed
