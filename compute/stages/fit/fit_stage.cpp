#include "compute/stages/fit/fit_stage.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fit/track_tables.h"
#include "kernels/stages/fit/fit_filter.h"

namespace seedbed {
namespace {

/// At most, every hit is on a track, and every track has three.
Memory estimateFitMemory(const Study& /*study*/, const Dataset& data, std::uint64_t /*events*/, std::uint64_t hits) {
    const std::uint64_t ofTrack = sizeof(FittedTrack) + sizeof(std::uint32_t) * planeCount(tracksSchema());
    const std::uint64_t ofHit = sizeof(shared::TrackHit) + sizeof(UnbiasedResidual) +
                                sizeof(std::uint32_t) * planeCount(trackHitsSchema(data.schema)) + ofTrack / 3;
    return {.deviceBytes = hits * (ofHit + sizeof(shared::FitStep)),
            .hostBytes = hits * ofHit,
            .largestBufferBytes = hits * sizeof(shared::FitStep)};
}

std::vector<std::string> fitWarnings(const Metrics& metrics, const Study& study) {
    const std::uint64_t failures = metrics["unfitted_tracks"].count();
    if (failures == 0)
        return {};
    return {
        "The fit failed for " + counted(failures, "track") + ", whose parameters are left empty. " +
        (hasOutsideTracks(study)
             ? "That happens where the hits lie on no helix, or on more than half a turn of one. They are judged all "
               "the same."
             : "If they are many, check tracks.resolution and tracks.material against `seedbed measure`.")};
}

MadeTable fittedTracksTableOf(auto& batch) {
    auto table = tracksTable(batch.backend(), gridOf(batch).hits.segments, foundTracksOf(batch), fittedTracksOf(batch));
    if (!hasOutsideTracks(batch.study()))
        return table;
    return outsideTracksTable(download(batch.backend(), table), outsideListsOf(batch, ResultKind::Tracks).ids);
}

const DeclaredStage fittingStage{{
    .id = stages::fitting,
    .reads = {stages::following},
    .job = &jobs::tracks,
    .timedAs = "tracks",
    .tables = {{.name = tables::fittedTracks.name,
                .rows = [](auto& batch) { return fittedTracksTableOf(batch); },
                .schema =
                    [](const Study& study, const Dataset&) {
                        return withAzimuth(hasOutsideTracks(study) ? outsideTracksSchema() : tracksSchema());
                    },
                .comesFirst = true},
               {.name = tables::trackHits.name,
                .rows =
                    [](auto& batch) {
                        return trackHitsTable(batch.backend(), gridOf(batch).hits, hitsToFitOf(batch),
                                              foundTracksOf(batch), fittedTracksOf(batch));
                    },
                .schema = [](const Study&, const Dataset& data) { return trackHitsSchema(data.schema); }}},
    .metrics = {{.key = "unfitted_tracks",
                 .label = "Unfitted tracks",
                 .help = "Tracks whose fit failed. They keep their hits, and have no parameters.",
                 .better = Better::Lower,
                 .shown = Shown::InSummary}},
    .counts = [](auto& batch) { return Counts{{"unfitted_tracks", fittedTracksOf(batch).failures}}; },
    .lines = [](const Metrics&) { return std::string(); }, // a warning tells of any
    .warnings = fitWarnings,
    .memory = estimateFitMemory,
}};

} // namespace
} // namespace seedbed
