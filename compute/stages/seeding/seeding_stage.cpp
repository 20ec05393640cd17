// Two stages, so that a change of the layers kept sorts the seeds again and does not search again.
#include "compute/stages/seeding/seeding_stage.h"

#include "compute/base/core/text.h"
#include "compute/stages/grid/problems.h"
#include "compute/stages/grid/tables.h"
#include "compute/stages/seeding/booklet_tables.h"
#include "compute/stages/seeding/no_seeds.h"
#include "compute/stages/seeding/triplets.h"

#include <fmt/core.h>

#include <numeric>

namespace seedbed {
namespace {

bool usesLinks(const Study& study) {
    return study[settings::bookletMethod] == Method::Links;
}

std::vector<SelfTestCase> tripletCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(jobs::booklet, {{"booklet.method", "triplets"}}),
            SelfTestCase::onSmallEvents(jobs::booklet, {{"booklet.method", "triplets"}, {"booklet.field", "0"}})};
}

std::vector<SelfTestCase> optionalRuleCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(jobs::booklet, {{"booklet.method", "triplets"},
                                                        {"booklet.confirm", "true"},
                                                        {"booklet.seeds_per_middle", "4"},
                                                        {"booklet.delta_r_max", "150"},
                                                        {"booklet.support_in_rz", "true"},
                                                        {"booklet.impact_weight", "100"},
                                                        {"booklet.max_pt_scattering", "2"},
                                                        {"booklet.delta_phi_max", "0.05"},
                                                        {"booklet.z_max", "500"},
                                                        {"booklet.middle_outer_margin", "50"},
                                                        {"booklet.middle_ranges", "{z_min = -300}"}})};
}

std::vector<SelfTestCase> linkCases(const DeviceInfo& /*device*/) {
    return {{jobs::booklet,
             {{"input.paths", "example:tpc"},
              {"example.events", "2"},
              {"example.particles", "100"},
              {"booklet.method", "links"}}}};
}

const DeclaredStage seedingStage{{
    .id = stages::seeding,
    .reads = {stages::outsideSeeds},
    .job = &jobs::booklet,
    .timedAs = "booklet",
    .tables = {{.name = tables::middles.name,
                .rows = [](auto& batch) { return middlesTable(batch.backend(), gridOf(batch), foundSeeds(batch)); },
                .schema = [](const Study&, const Dataset& data) { return withAzimuth(middlesSchema(data.schema)); },
                .onlyOnRequest = true}},
    .metrics = {{.key = "pairs",
                 .label = "Pairs",
                 .help = "Every middle hit's bottom and top pairs. For links, every hit's candidates."},
                {.key = "triplets",
                 .label = "Triplets",
                 .help = "Bottom and top pairs that pass the cuts together. For links, hits that chose a pair."}},
    .counts =
        [](auto& batch) {
            if (hasOutsideSeeds(batch.study()))
                return Counts();
            const auto& found = foundSeeds(batch);
            return Counts{{"pairs", std::reduce(found.pairs.begin(), found.pairs.end())},
                          {"triplets", std::reduce(found.triplets.begin(), found.triplets.end())}};
        },
    .lines =
        [](const Metrics& metrics) {
            return labelled("found", fmt::format("{}, {}, {}", counted(metrics["pairs"].count(), "pair"),
                                                 counted(metrics["triplets"].count(), "triplet"),
                                                 counted(metrics["seeds"].count(), "seed")));
        },
    .problems =
        [](const Checked& checked) {
            return findBookletProblems(checked.study, checked.isBlocked ? nullptr : checked.data, checked.device);
        },
    .memory = estimateGridMemory, // about as much again
    .selfTests = {{"triplets", tripletCases, std::not_fn(usesLinks)},
                  {"optional-rules", optionalRuleCases, usesOptionalSettings, true},
                  {"links", linkCases, usesLinks}},
}};

const DeclaredStage sortingStage{{
    .id = stages::sorting,
    .reads = {stages::seeding},
    .job = &jobs::booklet,
    .timedAs = "booklet",
    .tables = {{.name = tables::eventsWithSeeds.name,
                .rows =
                    [](auto& batch) {
                        return withSeedCounts(batch.table(tables::events), foundSeeds(batch), sortedSeeds(batch));
                    },
                .schema = [](const Study&, const Dataset&) { return eventsSchema(true); },
                .fills = {"pairs", "triplets", "seeds"}},
               {.name = tables::rows.name,
                .rows =
                    [](auto& batch) { return rowsTable(gridOf(batch).hits.segments, sortedSeeds(batch).layerStarts); },
                .schema = [](const Study&, const Dataset&) { return rowsSchema(); }}},
    .metrics = {{.key = "seeds",
                 .label = "Seeds",
                 .help = "The heaviest triplets of each middle hit. For links, chains of at least three hits."}},
    .counts = [](auto& batch) { return Counts{{"seeds", sortedSeeds(batch).layerStarts.back()}}; },
    .lines = [](const Metrics&) { return std::string(); }, // they are counted beside the triplets
    .warnings =
        [](const Metrics& metrics, const Study& study) {
            return metrics["seeds"].count() == 0 ? std::vector{whyNoSeeds(metrics, study)} : std::vector<std::string>();
        },
}};

} // namespace
} // namespace seedbed
