#pragma once

#include "compute/stages/grid/grid.h"
#include "compute/stages/grid/picture.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/select/select_stage.h"

namespace seedbed {

namespace jobs {
inline const Job grid{"grid", "Bin each event's hits, layer by layer, into cells"};
} // namespace jobs

namespace tables {
inline constexpr TableId hits{stages::grid, "hits"};
inline constexpr TableId cells{stages::grid, "cells"};
inline constexpr TableId layers{stages::grid, "layers"};
inline constexpr TableId events{stages::grid, "events"};
} // namespace tables

template <class Backend>
const Grid<Backend>& gridOf(Batch<Backend>& batch) {
    return batch.keep(stages::grid, [&] {
        const Hits<Backend>& hits = selectedHits(batch);
        return buildGrid(batch.backend(), hits, uploadPlan(batch.backend(), planGrid(batch.study(), batch.data())));
    });
}

std::shared_ptr<const GridPlan> gridPlanOf(Pipeline& pipeline);

/// For a HitView, a MapView or a ThumbnailView.
template <class View>
Picture drawGrid(Pipeline& pipeline, const View& view) {
    return onBatch(pipeline, [&](auto& batch) { return draw(batch.backend(), gridOf(batch), view); });
}

} // namespace seedbed
