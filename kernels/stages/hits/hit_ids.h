#pragma once

#include "kernels/base/core/numbers.h"

/// A hit's id, of either width. Ids break ties and order seeds, since rows depend on the grid.
SHARED ulong hitId(global const uint* words, Planes ids, uint row) {
    return upsample(isWideNumber(ids.type) ? words[ids.high + row] : 0, words[ids.low + row]);
}
