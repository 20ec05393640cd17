#include "compute/analysis/explain/explain_stage.h"

#include "compute/pipeline/stage.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed {
namespace {

const DeclaredStage explainStage{{
    .id = stages::explain,
    .reads = {stages::truth},
    .tables = {{.name = tables::explainedParticles.name,
                .rows = [](Pipeline& batch) { return withReasons(batch.table(tables::particles), lossesOf(batch)); }}},
}};

} // namespace

const std::vector<Loss>& lossesOf(Pipeline& pipeline) {
    return *onBatch(pipeline, [](auto& batch) {
        return &batch.keep(stages::explain, [&] { return explainLosses(SearchedBatch(batch)); });
    });
}

} // namespace seedbed
