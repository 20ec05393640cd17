// A flat module's axes are azimuthal only at its middle. Elsewhere, a long strip's length leaks into the other axis.
#pragma once

#include "kernels/input/geometry/surface.h"
#include "kernels/stages/tracks/layer_census.h"

SHARED_BEGIN

/// The cosine of the widest angle by which a module's axis still counts as running around the beam.
#define LEAST_AZIMUTHAL 0.7f

/// The hit, with u along that axis of its module which runs most nearly around the beam.
SHARED TrackHit withModuleAxes(TrackHit hit, GLOBAL const Transform* module, GLOBAL const Mask* mask) {
    GLOBAL const float* rotation = module->rotation;
    const float aroundByU = hit.wx * rotation[3] - hit.wy * rotation[0];
    const float aroundByV = hit.wx * rotation[4] - hit.wy * rotation[1];
    const int axis = fabs(aroundByU) >= fabs(aroundByV) ? 0 : 1;
    const float around = axis == 0 ? aroundByU : aroundByV;
    if (mask->shape > MaskTrapezoid || !(fabs(around) > LEAST_AZIMUTHAL))
        return hit;
    const float scale = copysign(1.0f, around) / radiusOf(rotation[axis], rotation[3 + axis]);
    hit.wx = scale * rotation[3 + axis];
    hit.wy = -scale * rotation[axis];
    // The lean is in the axes now, and needs no allowance.
    if (!hit.isOnDisc && hit.varianceW <= LEAN_SQUARED * hit.varianceU)
        hit.varianceW = 0.0f;
    return hit;
}

SHARED_END
