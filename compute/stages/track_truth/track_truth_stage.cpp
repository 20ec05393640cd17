// Two stages: whose each track is, and which targets that finds.
#include "compute/stages/track_truth/track_truth_stage.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fit/fit_stage.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/track_truth/judging.h"
#include "compute/stages/track_truth/submission.h"
#include "compute/stages/track_truth/track_particles.h"
#include "compute/stages/truth/particles.h"

namespace seedbed {
namespace {

SeedCounts noSeedsFor(std::span<const EventTruth> events) {
    const std::vector<std::uint32_t> none(events.empty() ? 0
                                                         : events.back().firstParticle + events.back().layers.size());
    return {none, none, std::vector<std::uint32_t>(events.size())};
}

/// Booklet's `particles`, which says which are targets.
Table seededParticlesOf(auto& batch) {
    if (!hasTracksWithoutSeeds(batch.study()))
        return batch.table(tables::particles);
    const std::span events(truthIndexOf(batch).events);
    return particlesTable(events, noSeedsFor(events), batch.study(), leftOutOf(batch));
}

Counts trackTruthCountsOf(auto& batch) {
    if (!hasTruth(batch.data()))
        return {};
    return batch.keep(stages::trackTruth, [&] {
        const std::span events(truthIndexOf(batch).events);
        Counts counts =
            countMatchedTracks({events, leftOutOf(batch), seededParticlesOf(batch), trackMatchOf(batch).counts},
                               scoringTruthOf(batch).eventWeights);
        if (hasTracksWithoutSeeds(batch.study())) { // then the seeds' truth counts nothing
            const TruthCounts judged = judgeParticles(events, noSeedsFor(events), batch.study(), leftOutOf(batch));
            counts.insert({{"eligible", judged.eligible}, {"targets", judged.targets}});
        }
        return counts;
    });
}

Table trackParticlesOf(auto& batch) {
    return trackParticlesTable(
        {truthIndexOf(batch).events, leftOutOf(batch), seededParticlesOf(batch), trackMatchOf(batch).counts},
        foundTracksOf(batch).eventStarts, batch.data(), fieldOf(batch.study()));
}

RunFacts trackTruthFacts(Pipeline& run) {
    return {.lines = hasTruth(run.data()) ? labelled("tracks match", matchRuleText(run.study())) : ""};
}

std::string trackTruthLines(const Metrics& metrics) {
    const auto line = [&](std::string_view label, std::string_view key, std::string_view suffix = {}) {
        return labelled(label, toText(metrics[key]) + std::string(suffix));
    };
    std::string text = line("efficiency", "track_efficiency") + line("fake tracks", "track_fake_rate") +
                       line("duplicates", "track_duplicate_rate");
    if (const std::uint64_t unknown = metrics["unknown_tracks"].count(); unknown > 0)
        text += labelled("unknown", counted(unknown, "track") + " with under three labelled hits");
    return text + line("score", "trackml_score", " by TrackML's rule, on the labelled hits");
}

const DeclaredStage trackMatchingStage{{
    .id = stages::trackMatching,
    .reads = {stages::fitting, stages::owners},
    .job = &jobs::tracks,
    .timedAs = "tracks",
    .tables = {{.name = tables::tracks.name,
                .rows =
                    [](auto& batch) {
                        return withMatches(batch.backend(), batch.resident(tables::fittedTracks), trackMatchOf(batch),
                                           truthIndexOf(batch));
                    },
                .schema =
                    [](const Study& study, const Dataset& data) {
                        return withMatches(infoOf(tables::fittedTracks).schema(study, data));
                    },
                .comesFirst = true},
               {.name = tables::submission.name, .rows = submissionTable, .onlyOnRequest = true}},
}};

const DeclaredStage trackTruthStage{{
    .id = stages::trackTruth,
    .reads = {stages::trackMatching, stages::truth},
    .job = &jobs::tracks,
    .timedAs = "tracks",
    // To Fold, `particles` means Booklet's table, so this one has a second name.
    .tables = {{.name = tables::trackParticles.name,
                .rows = [](auto& batch) { return trackParticlesOf(batch); },
                .existsFor = hasTruth},
               {.name = "track_particles",
                .rows = [](Pipeline& batch) { return batch.table(tables::trackParticles); },
                .schema = [](const Study&, const Dataset& data) { return trackParticlesSchema(data); },
                .existsFor = hasTruth,
                .onlyOnRequest = true}},
    .metrics = trackTruthMetrics(),
    .counts = [](auto& batch) { return trackTruthCountsOf(batch); },
    .facts = trackTruthFacts,
    .lines = trackTruthLines,
}};

} // namespace
} // namespace seedbed
