#include "compute/analysis/sweep/score.h"

#include "compute/base/core/text.h"
#include "compute/stages/grid/settings.h"

namespace seedbed {

void Score::addBatch(Pipeline& pipeline) {
    const Stages stages = of->job.stages();
    addCounts(counts, pipeline.counts(stages));
    metrics = Metrics(stages, counts);
    Timings timings = pipeline.timings(of->timed);
    timings.erase("compile");
    addTimings(steps, timings);
    for (const auto& [step, own] : timings)
        ms += own;
}

std::string Score::countText() const {
    return counted(metrics[of->name].count(), of->noun);
}

std::optional<double> Score::fakesPerTarget() const {
    return Rate{fakeRate().count(), metrics["targets"].count()}.value();
}

} // namespace seedbed
