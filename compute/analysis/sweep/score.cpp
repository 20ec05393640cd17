#include "compute/analysis/sweep/score.h"

#include "compute/base/core/text.h"
#include "compute/stages/grid/settings.h"

namespace seedbed {

void Score::addBatch(Pipeline& pipeline) {
    const Stages stages = of->job.stages();
    addCounts(counts, pipeline.counts(stages));
    metrics = Metrics(stages, counts);
    for (const auto& [step, own] : pipeline.timings(of->timed))
        ms += step == "compile" ? 0 : own;
}

std::string Score::countText() const {
    return counted(metrics[of->name].count(), of->noun);
}

std::optional<double> Score::fakesPerTarget() const {
    return Rate{fakeRate().count(), metrics["targets"].count()}.value();
}

} // namespace seedbed
