#pragma once

#include "kernels/base/core/binning.h"

SHARED_BEGIN

/// What the Grid kernels know of a batch and its plan. Each takes it first, then the table's words, the segments'
/// starts, the layers' bins and the edges.
typedef struct GridInput {
    ulong x; ///< the words at which these columns start
    ulong y;
    ulong z;
    ulong stride;
    uint planeCount;
    uint hitCount;
    uint segmentCount;
    uint layerCount;
    uint cellCount; ///< in one layer
    Bins phi;
    Beam beam;
} GridInput;
SHARED_SIZE(GridInput, 80);

SHARED uint cellOfRow(GridInput input, GLOBAL const uint* words, LayerBins layer, GLOBAL const float* edges,
                      ulong row) {
    return findCell(layer, input.phi, edges, as_float(words[input.x + row]) - input.beam.x,
                    as_float(words[input.y + row]) - input.beam.y, as_float(words[input.z + row]));
}

SHARED_END
