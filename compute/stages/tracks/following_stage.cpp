#include "compute/stages/tracks/following_stage.h"

#include "compute/stages/grid/problems.h"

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

std::vector<SelfTestCase> casesFromTriplets(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(jobs::tracks, {{"field.shape", "solenoid"}, {"field.half_length", "20000"}}),
            SelfTestCase::onSmallEvents(jobs::tracks, {{"booklet.field", "0"}, {"tracks.passes", "{}"}})};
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
        sizeof(shared::TrackHit) + 2 * sizeof(FoundTrack) + 2 * sizeof(Seed) + 8 * sizeof(std::uint32_t);
    Memory memory = estimateGridMemory(study, data, events, hits);
    memory.deviceBytes += hits * bytesPerHit + events * data.layout.size() * sizeof(shared::LayerCensus);
    memory.largestBufferBytes = std::max(memory.largestBufferBytes, hits * sizeof(shared::TrackHit));
    return memory;
}

RunFacts trackFacts(Pipeline& run) {
    return {.counts = {{"tracks", 0}},
            .inputs = onBatch(run, [](auto& batch) { return trackerOf(batch).model->field.files; })};
}

const DeclaredStage followingStage{{
    .id = stages::following,
    .reads = {stages::sorting}, // for its settings: each pass seeds its own hits
    .job = &jobs::tracks,
    .timedAs = "tracks",
    .metrics = {{.key = "tracks", .label = "Tracks", .help = "The tracks that all passes keep. No two share a hit."}},
    .counts = [](auto& batch) { return Counts{{"tracks", foundTracksOf(batch).eventStarts.back()}}; },
    .facts = trackFacts,
    .problems =
        [](const Checked& checked) {
            return findTrackProblems(checked.study, checked.isBlocked ? nullptr : checked.data, checked.device);
        },
    .memory = estimateTrackMemory,
    .selfTests = {{"tracks", casesFromTriplets,
                   [](const Study& study) { return anyPassUses(Method::Triplets, study); }},
                  {"linked-tracks", casesFromLinks,
                   [](const Study& study) { return anyPassUses(Method::Links, study); }}},
}};

} // namespace

std::vector<PassYield> passYieldsOf(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) { return foundTracksOf(batch).passes; });
}

} // namespace seedbed
