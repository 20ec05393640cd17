#include "compute/stages/blocks/blocks_stage.h"

#include "compute/pipeline/stage.h"
#include "compute/stages/blocks/blocks.h"
#include "compute/stages/seeding/seeding_stage.h"

namespace seedbed {
namespace {

template <class Backend>
const BlockSchedule<Backend>& scheduleOf(Batch<Backend>& batch) {
    return batch.keep(stages::blocks, [&] {
        const Segments& segments = gridOf(batch).hits.segments;
        return dealBlocks(batch.backend(), sortedSeeds(batch).residentLayerStarts, segments.eventCount(),
                          blockRules(batch.study(), segments.layerCount));
    });
}

const DeclaredStage blocksStage{{
    .id = stages::blocks,
    .reads = {stages::sorting},
    .job = &jobs::booklet,
    .timedAs = "booklet",
    .tables = {{.name = tables::blocks.name,
                .rows =
                    [](auto& batch) {
                        return blocksTable(batch.backend(), gridOf(batch).hits.segments, scheduleOf(batch));
                    },
                .schema = [](const Study&, const Dataset&) { return blocksSchema(); }}},
    .problems = [](const Checked& checked) { return findBlockProblems(checked.study); },
}};

} // namespace
} // namespace seedbed
