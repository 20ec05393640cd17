#pragma once

#include "compute/stages/hits/hits_stage.h"
#include "compute/stages/misalign/record_hits.h"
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
const SensorPlan& sensorsOf(Batch<Backend>& batch) {
    return batch.keep(stages::misalign, [&] { return planSensors(batch.study(), batch.data()); }, Lifetime::Dataset);
}

/// Those that no sensor has lost.
template <class Backend>
const Hits<Backend>& recordedHits(Batch<Backend>& batch) {
    if (!sensorsOf(batch).losesHits())
        return uploadedHits(batch);
    return batch.keep(stages::misalign, [&] {
        const Hits<Backend>& all = uploadedHits(batch);
        return keepHits(batch.backend(), all,
                        flagRecordedHits(batch.backend(), all, detectorOf(batch), sensorsOf(batch)));
    });
}

template <class Backend>
const Hits<Backend>& movedHits(Batch<Backend>& batch) {
    if (!misalignedOf(batch).plan->changesHits())
        return recordedHits(batch);
    return batch.keep(stages::misalign, [&] {
        return moveHits(batch.backend(), recordedHits(batch), detectorOf(batch), misalignedOf(batch));
    });
}

std::shared_ptr<const Misalignment> misalignmentOf(Pipeline& pipeline);

/// The same events without misalignment, and with every sensor at work; null if there is nothing to undo.
Pipeline* nominalOf(Pipeline& pipeline);
/// What stands against the nominal in a legend: "misaligned", "with lost hits", or both.
std::string nameOfFlaws(const Study& study);

} // namespace seedbed
