// Four stages: whether the truth can be believed, whose each hit is, whose each seed is, and which targets that finds.
#include "compute/stages/truth/truth_stage.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/truth/coverage.h"
#include "compute/stages/truth/evidence_problems.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/seeds_table.h"
#include "compute/stages/truth/targets.h"
#include "compute/stages/truth/truth_metrics.h"

namespace seedbed {
namespace {

Counts truthCountsOf(auto& batch) {
    if (!hasTruth(batch.data()))
        return {};
    return batch.keep(stages::truth, [&] {
        return byName(
            judgeParticles(truthIndexOf(batch).events, seedMatchOf(batch).counts, batch.study(), leftOutOf(batch)));
    });
}

RunFacts truthFacts(Pipeline& run) {
    if (!hasTruth(run.data()))
        return {};
    RunFacts facts{.lines = labelled("targets", toText(truthCuts(run.study(), run.data())))};
    if (const std::string coverage = truthCoverageText(run.data()); !coverage.empty())
        facts.lines += labelled("truth", coverage);
    if (const auto warning = exactPositionsWarning(run.study(), run.data()))
        facts.warnings.push_back(*warning);
    return facts;
}

std::string truthLines(const Metrics& metrics) {
    std::string text;
    for (const Metric* metric : metricsOf({stages::truth}))
        if (metric->isQuotient() && metrics.has(metric->key))
            text += labelled(lowerCase(metric->label), toText(metrics[metric->key]));
    if (const std::uint64_t unknown = metrics["unknown_seeds"].count(); unknown > 0)
        text += labelled("unknown", counted(unknown, "seed") + " with an unlabelled hit");
    return text;
}

const DeclaredStage evidenceStage{{
    .id = stages::evidence,
    .reads = {stages::input},
    .job = &jobs::booklet,
    .timedAs = "read",
    .problems =
        [](const Checked& checked) {
            return checked.data ? findEvidenceProblems(checked.study, checked.data->evidence) : std::vector<Problem>();
        },
}};

const DeclaredStage ownersStage{{.id = stages::owners, .reads = {stages::grid}, .timedAs = "booklet"}};

const DeclaredStage matchingStage{{
    .id = stages::matching,
    .reads = {stages::sorting, stages::owners},
    .job = &jobs::booklet,
    .timedAs = "booklet",
    .tables = {{.name = tables::seeds.name,
                .rows =
                    [](auto& batch) {
                        return seedsTable(batch.backend(), gridOf(batch), sortedSeeds(batch), truthIndexOf(batch),
                                          seedMatchOf(batch), fieldOf(batch.study()));
                    },
                .schema = [](const Study&, const Dataset& data) { return withAzimuth(seedsSchema(data.schema)); },
                .comesFirst = true}},
}};

const DeclaredStage truthStage{{
    .id = stages::truth,
    .reads = {stages::matching},
    .job = &jobs::booklet,
    .timedAs = "booklet",
    .tables = {{.name = tables::particles.name,
                .rows =
                    [](auto& batch) {
                        return particlesTable(truthIndexOf(batch).events, seedMatchOf(batch).counts, batch.study(),
                                              leftOutOf(batch));
                    },
                .schema = [](const Study&, const Dataset&) { return withAzimuth(particlesSchema()); },
                .existsFor = hasTruth}},
    .metrics = truthMetrics(),
    .counts = [](auto& batch) { return truthCountsOf(batch); },
    .facts = truthFacts,
    .lines = truthLines,
    .problems =
        [](const Checked& checked) {
            return checked.data && !checked.isBlocked ? findTruthProblems(checked.study, *checked.data)
                                                      : std::vector<Problem>();
        },
}};

} // namespace

Picture drawSeeds(Pipeline& pipeline, const SeedView& view) {
    return onBatch(pipeline, [&](auto& batch) {
        return drawSeeds(batch.backend(), gridOf(batch).hits.table, sortedSeeds(batch).seeds, seedMatchOf(batch).kinds,
                         view);
    });
}

} // namespace seedbed
