#include "compute/analysis/sweep/score.h"

#include "compute/analysis/sweep/regions_stage.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/seeding/seeding_stage.h"

namespace seedbed {

Job sweptJob() {
    return jobs::booklet.with(stages::regions);
}

void Score::addBatch(Pipeline& pipeline) {
    const Stages stages = sweptJob().stages();
    addCounts(counts, pipeline.counts(stages));
    metrics = Metrics(stages, counts);
    const Timings timings = pipeline.timings({stages::grid, stages::seeding, stages::sorting});
    ms += msOf(timings, "grid") + msOf(timings, "booklet");
}

std::optional<double> Score::fakesPerTarget() const {
    return Rate{metrics["fake_rate"].count(), metrics["targets"].count()}.value();
}

} // namespace seedbed
