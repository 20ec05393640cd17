// Reading a hit's position and ids from the planes of a device table.
#pragma once

#include "kernels/input/geometry/surface.h"

SHARED_BEGIN

/// Words at which columns start.
typedef struct HitPlanes {
    ulong stride;
    ulong x;
    ulong y;
    ulong z;
    ulong id;       ///< of the hit or its module, as the kernel needs
    ulong idPlanes; ///< 1 or 2, or 0 without such a column
} HitPlanes;
SHARED_SIZE(HitPlanes, 48);

SHARED Vector3 positionInPlanes(HitPlanes at, GLOBAL const uint* words, uint row) {
    const Vector3 point = {as_float(words[at.x + row]), as_float(words[at.y + row]), as_float(words[at.z + row])};
    return point;
}

SHARED ulong idInPlanes(HitPlanes at, GLOBAL const uint* words, uint row) {
    return words[at.id + row] | (at.idPlanes == 2 ? (ulong)words[at.id + at.stride + row] << 32 : 0);
}

SHARED_END
