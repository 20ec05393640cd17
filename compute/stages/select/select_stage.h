#pragma once

#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/select/select.h"

namespace seedbed {

template <class Backend>
const Hits<Backend>& selectedHits(Batch<Backend>& batch) {
    return batch.keep(stages::select,
                      [&] { return selectHits(batch.backend(), movedHits(batch), batch.study(), batch.data().beam); });
}

} // namespace seedbed
