#include "compute/analysis/compare/measure.h"

#include "compute/analysis/explain/explain_stage.h"
#include "compute/engine/run/run.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/blocks/blocks_stage.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/truth/fake_curves.h"
#include "compute/stages/truth/truth_index.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed {
namespace {

TableId particlesOf(const Job& job, const Study& study, bool explained) {
    if (!explained || hasOutsideSeeds(study) || (job != jobs::booklet && hasOutsideTracks(study)))
        return job.tablesNamed({{"particles"}}).front();
    return job == jobs::booklet ? tables::explainedParticles : tables::explainedTrackParticles;
}

} // namespace

TrackCurves trackCurvesOf(Pipeline& pipeline) {
    if (!hasTruth(pipeline.data()))
        return {};
    return trackCurves(pipeline.table(tables::tracks), pipeline.table(tables::trackParticles),
                       truthCuts(pipeline.study()));
}

EfficiencyCurves seedFakesOf(Pipeline& pipeline) {
    return hasTruth(pipeline.data()) ? fakeCurves(pipeline.table(tables::seeds)) : EfficiencyCurves();
}

Outcome measureBatch(Pipeline& pipeline, const Job& job, std::string name, bool explained) {
    const TableId particles = particlesOf(job, pipeline.study(), explained);
    return {.name = std::move(name),
            .study = pipeline.study(),
            .inputs = pipeline.data().files,
            .events = pipeline.events().size(),
            .metrics = pipeline.metrics(job),
            .particles = hasTruth(pipeline.data()) ? pipeline.table(particles) : Table(),
            .trackCurves = job == jobs::tracks ? trackCurvesOf(pipeline) : TrackCurves(),
            .seedFakes = job == jobs::booklet ? seedFakesOf(pipeline) : EfficiencyCurves(),
            .seedRows = job == jobs::booklet ? pipeline.table(tables::rows) : Table()};
}

Outcome measureRun(RunRequest request, const Device* device, const Progress& progress, std::string name,
                   bool explained) {
    TrackCurves curves;
    EfficiencyCurves fakes;
    if (hasTruth(*request.data))
        request.tables = {particlesOf(request.job, request.study, explained)};
    if (request.job == jobs::tracks)
        request.afterBatch = [&](Pipeline& pipeline) -> BatchCommit {
            return [&curves, more = trackCurvesOf(pipeline)] { addCurves(curves, more); };
        };
    else if (request.job == jobs::booklet)
        request.afterBatch = [&](Pipeline& pipeline) -> BatchCommit {
            return [&fakes, more = seedFakesOf(pipeline)] { addCurves(fakes, more); };
        };
    Outcome outcome = outcomeOf(run(request, device, progress), std::move(name));
    outcome.study = request.study; // without what the run found out and stored
    outcome.trackCurves = std::move(curves);
    outcome.seedFakes = std::move(fakes);
    return outcome;
}

} // namespace seedbed
