#include "compute/analysis/compare/measure.h"

#include "compute/analysis/explain/explain_stage.h"
#include "compute/engine/run/run.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/seeding_stage.h"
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

Outcome measureBatch(Pipeline& pipeline, const Job& job, std::string name, bool explained) {
    const TableId particles = particlesOf(job, pipeline.study(), explained);
    return {.name = std::move(name),
            .study = pipeline.study(),
            .inputs = pipeline.data().files,
            .events = pipeline.events().size(),
            .metrics = pipeline.metrics(job),
            .particles = hasTruth(pipeline.data()) ? pipeline.table(particles) : Table()};
}

Outcome measureAllEvents(const Job& job, const Study& study, const std::shared_ptr<const Dataset>& data,
                         const Device* device, const Progress& progress, std::string name) {
    const RunRequest request{job,
                             study,
                             data,
                             {0, data->events.size()},
                             hasTruth(*data) ? std::vector{particlesOf(job, study, true)} : std::vector<TableId>()};
    Outcome outcome = outcomeOf(run(request, device, progress), std::move(name));
    outcome.study = study; // without what the run found out and stored
    return outcome;
}

} // namespace seedbed
