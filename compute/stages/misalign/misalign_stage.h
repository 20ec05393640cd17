#pragma once

#include "compute/stages/hits/hits_stage.h"
#include "compute/stages/misalign/move_hits.h"
#include "compute/stages/misalign/settings.h"

namespace seedbed {

template <class Backend>
const Detector<Backend>& detectorOf(Batch<Backend>& batch) {
    return batch.keep(stages::hits, [&] { return uploadDetector(batch.backend(), batch.data()); }, Lifetime::Dataset);
}

template <class Backend>
const Misaligned<Backend>& misalignedOf(Batch<Backend>& batch) {
    const auto plan = [&] {
        return uploadMisalignment(batch.backend(), planMisalignment(batch.study(), batch.data()));
    };
    return batch.keep(stages::misalign, plan, Lifetime::Dataset);
}

template <class Backend>
const Hits<Backend>& movedHits(Batch<Backend>& batch) {
    if (!misalignedOf(batch).plan->changesHits())
        return uploadedHits(batch);
    return batch.keep(stages::misalign, [&] {
        return moveHits(batch.backend(), uploadedHits(batch), detectorOf(batch), misalignedOf(batch));
    });
}

std::shared_ptr<const Misalignment> misalignmentOf(Pipeline& pipeline);

/// The same events without misalignment; null if there is none to undo.
Pipeline* nominalOf(Pipeline& pipeline);

} // namespace seedbed
