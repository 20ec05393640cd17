#include "compute/analysis/compare/measure.h"

#include "compute/analysis/explain/run_explain.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/truth/truth_index.h"

namespace seedbed {

Outcome measureEvent(Pipeline& pipeline, const Study& study, const Dataset& data, std::size_t position,
                     std::string name) {
    Outcome outcome{.name = std::move(name),
                    .study = study,
                    .inputs = data.files,
                    .events = 1,
                    .hits = pipeline.gridFigures().hits,
                    .booklet = pipeline.bookletFigures()};
    if (hasTruth(data))
        outcome.particles = withReasons(pipeline.table(TableId::Particles),
                                        explainLosses({pipeline, data, {position, position + 1}, study}));
    return outcome;
}

Outcome measureAllEvents(const Study& study, const std::shared_ptr<const Dataset>& data, const Device* device,
                         const Progress& progress, std::string name) {
    const RunRequest request{Job::Booklet, study, data, {0, data->events.size()}, {TableId::Particles}};
    Outcome outcome = outcomeOf(
        hasTruth(*data) ? runExplain(request, {}, device, progress) : run(request, device, progress), std::move(name));
    outcome.study = study; // without what the run found out and stored
    return outcome;
}

} // namespace seedbed
