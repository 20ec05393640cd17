#pragma once

#include "compute/pipeline/batch.h"
#include "compute/stages/hits/hits.h"

namespace seedbed {

namespace stages {
inline constexpr StageId hits{"hits"};
} // namespace stages

template <class Backend>
const Hits<Backend>& uploadedHits(Batch<Backend>& batch) {
    // Held, so that later stages need not read them again.
    batch.keep(stages::input, [&] { return batch.data().fetch(batch.events(), batch.stopToken()); });
    return batch.keep(stages::hits, [&] { return uploadHits(batch.backend(), batch.data(), batch.events()); });
}

} // namespace seedbed
