#include "compute/stages/tracks/following_stage.h"

#include "compute/base/core/text.h"
#include "compute/base/device/tuning.h"
#include "compute/stages/grid/problems.h"
#include "compute/stages/seeding/triplets.h"
#include "compute/stages/tracks/cell_name.h"
#include "compute/stages/tracks/detector_settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// It takes any study, valid or not.
bool anyPassUses(Method method, const Study& study) {
    return std::ranges::any_of(study[settings::trackPasses], [&](const SettingRow& row) {
        const auto cell = row.find("method");
        if (cell == row.end())
            return study[settings::bookletMethod] == method;
        return (cell->second == R"("links")") == (method == Method::Links);
    });
}

/// Booklet's self-test covers those that the study itself turns on.
bool anyPassAddsOptionalRules(const Study& study) {
    for (const SettingRow& row : study[settings::trackPasses])
        for (const SettingInfo* info : optionalSwitches())
            if (row.contains(cellNameOf(*info)))
                return !usesOptionalSettings(study);
    return false;
}

std::vector<SelfTestCase> casesWithOptionalRules(const DeviceInfo& /*device*/) {
    return {
        SelfTestCase::onSmallEvents(jobs::tracks, {{"tracks.passes", "{confirm = true, middle_outer_margin = 50}"}})};
}

std::vector<SelfTestCase> casesFromTriplets(const DeviceInfo& device) {
    std::vector cases{
        SelfTestCase::onSmallEvents(jobs::tracks, {{"field.shape", "solenoid"}, {"field.half_length", "20000"}}),
        SelfTestCase::onSmallEvents(jobs::tracks, {{"booklet.field", "0"}, {"tracks.passes", "{}"}})};
    if (tuningFor(device).follow.registers != 0) // a pass that fills such a device has kernels of its own
        cases.push_back(
            {jobs::tracks, {{"input.paths", "example:silicon"}, {"example.events", "2"}, {"tracks.passes", "{}"}}});
    return cases;
}

std::vector<SelfTestCase> casesFromLinks(const DeviceInfo& /*device*/) {
    return {{jobs::tracks,
             {{"input.paths", "example:tpc"},
              {"example.events", "2"},
              {"example.particles", "20"},
              {"booklet.method", "links"},
              {"booklet.field", "0.5"},
              {"tracks.passes", "{}"}}}};
}

/// A pass has its own copy of the grid. Following takes what memory is left, and so adds nothing that must fit.
Memory estimateTrackMemory(const Study& study, const Dataset& data, std::uint64_t events, std::uint64_t hits) {
    // A track has three hits or more, and there is about one seed for each hit at most.
    constexpr std::uint64_t bytesPerHit =
        sizeof(shared::TrackHit) + 2 * sizeof(FoundTrack) + 2 * sizeof(Seed) + 12 * sizeof(std::uint32_t);
    Memory memory = estimateGridMemory(study, data, events, hits);
    memory.deviceBytes += hits * bytesPerHit + events * data.layout.size() * sizeof(shared::LayerCensus);
    memory.largestBufferBytes = std::max(memory.largestBufferBytes, hits * sizeof(shared::TrackHit));
    return memory;
}

template <class Backend>
Counts countTracks(const FoundTracks<Backend>& found) {
    Counts counts{{"tracks", found.eventStarts.back()}};
    for (const PassYield& pass : found.passes)
        counts["passes_left_out"] += pass.eventsLeftOut;
    return counts;
}

std::vector<std::string> passWarnings(const Metrics& metrics, const Study& /*study*/) {
    const std::uint64_t count = metrics["passes_left_out"].count();
    if (count == 0)
        return {};
    return {fmt::format("A pass left out an event {}, since it had more free hits than its max_free_hits. Slow, short "
                        "and displaced tracks may be missing. Raise that cell in tracks.passes if you can wait.",
                        counted(count, "time"))};
}

RunFacts trackFacts(Pipeline& run) {
    RunFacts facts{.counts = {{"tracks", 0}, {"passes_left_out", 0}}};
    if (!run.study()[settings::fieldMapFile].empty()) // otherwise the model is not worth making again
        facts.inputs = onBatch(run, [](auto& batch) { return trackerOf(batch).model->field.files; });
    return facts;
}

const DeclaredStage followingStage{{
    .id = stages::following,
    .reads = {stages::sorting, stages::outsideTracks}, // sorting for its settings: each pass seeds its own hits
    .job = &jobs::tracks,
    .timedAs = "tracks",
    .metrics =
        {{.key = "tracks",
          .label = "Tracks",
          .help = "The tracks that all passes keep, of which no two share a hit, or those that another program lists."},
         {.key = "passes_left_out",
          .label = "Passes left out",
          .help = "How often a pass left out an event that had more than its max_free_hits.",
          .better = Better::Lower,
          .shown = Shown::InSummary}},
    .counts = [](auto& batch) { return countTracks(foundTracksOf(batch)); },
    .silences = [](const Study& study) { return hasTracksWithoutSeeds(study) ? jobs::booklet.ownStages() : Stages(); },
    .facts = trackFacts,
    .lines = [](const Metrics& metrics) { return labelled("tracks", withCommas(metrics["tracks"].count())); },
    .warnings = passWarnings,
    .problems =
        [](const Checked& checked) {
            return findTrackProblems(checked.study, checked.isBlocked ? nullptr : checked.data, checked.device);
        },
    .memory = estimateTrackMemory,
    .selfTests = {{"tracks", casesFromTriplets,
                   [](const Study& study) { return anyPassUses(Method::Triplets, study); }},
                  {"optional-passes", casesWithOptionalRules, anyPassAddsOptionalRules, true},
                  {"linked-tracks", casesFromLinks,
                   [](const Study& study) { return anyPassUses(Method::Links, study); }}},
}};

} // namespace

std::vector<PassYield> passYieldsOf(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) { return foundTracksOf(batch).passes; });
}

} // namespace seedbed
