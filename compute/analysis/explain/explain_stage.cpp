#include "compute/analysis/explain/explain_stage.h"

#include "compute/analysis/explain/explain_tracks.h"
#include "compute/analysis/explain/mixtures.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed {
namespace {

const DeclaredStage explainStage{{
    .id = stages::explain,
    .reads = {stages::truth},
    .tables = {{.name = tables::explainedParticles.name,
                .rows = [](Pipeline& batch) { return withReasons(batch.table(tables::particles), lossesOf(batch)); }}},
}};

const DeclaredStage explainTracksStage{{
    .id = stages::explainTracks,
    .reads = {stages::trackTruth},
    .timedAs = "explain",
    .tables =
        {{.name = tables::explainedTrackParticles.name,
          .rows =
              [](Pipeline& batch) { return withReasons(batch.table(tables::trackParticles), trackLossesOf(batch)); }},
         {.name = tables::explainedTracks.name,
          .rows = [](Pipeline& batch) { return withMixtures(batch.table(tables::tracks), mixturesOfFakes(batch)); }}},
}};

} // namespace

const std::vector<Loss>& lossesOf(Pipeline& pipeline) {
    return *onBatch(pipeline, [](auto& batch) {
        return &batch.keep(stages::explain, [&] { return explainLosses(SearchedBatch(batch)); });
    });
}

const std::vector<TrackLoss>& trackLossesOf(Pipeline& pipeline) {
    return *onBatch(pipeline, [](auto& batch) {
        return &batch.keep(stages::explainTracks, [&] { return explainTrackLosses(TrackedBatch(batch)); });
    });
}

} // namespace seedbed
