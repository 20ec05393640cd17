#include "compute/analysis/compare/measure.h"

#include "compute/analysis/explain/explain_stage.h"
#include "compute/analysis/explain/run_explain.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_index.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed {

Outcome measureBatch(Pipeline& pipeline, std::string name) {
    return {.name = std::move(name),
            .study = pipeline.study(),
            .inputs = pipeline.data().files,
            .events = pipeline.events().size(),
            .metrics = pipeline.metrics(jobs::booklet),
            .particles = hasTruth(pipeline.data()) ? pipeline.table(tables::explainedParticles) : Table()};
}

Outcome measureAllEvents(const Study& study, const std::shared_ptr<const Dataset>& data, const Device* device,
                         const Progress& progress, std::string name) {
    const RunRequest request{jobs::booklet, study, data, {0, data->events.size()}, {tables::particles}};
    Outcome outcome = outcomeOf(
        hasTruth(*data) ? runExplain(request, {}, device, progress) : run(request, device, progress), std::move(name));
    outcome.study = study; // without what the run found out and stored
    return outcome;
}

} // namespace seedbed
