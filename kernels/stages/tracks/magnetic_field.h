// A field that is the same all round the beam: uniform, or interpolated between the nodes of an r–z grid.
#pragma once

#include "kernels/stages/tracks/track_state.h"

SHARED_BEGIN

/// The curvature in 1/mm of a track of 1 GeV in 1 T.
#define CURVATURE_PER_TESLA 0.000299792458f

typedef struct __attribute__((aligned(8))) FieldValue {
    float axial;      ///< Bz
    float radialPerR; ///< Br / r, which is smooth on the axis and needs only x or y to give Bx or By
} FieldValue;
SHARED_SIZE(FieldValue, 8);

typedef struct FieldGrid {
    float central;     ///< Bz at the origin; 0 means straight lines
    float uncertainty; ///< the share of the departure from `central` that is not trusted
    float longestStep; ///< over which the field counts as constant
    float firstZ;      ///< r starts at 0
    float nodesPerZ;
    float nodesPerR;
    uint zCount; ///< 0 for a uniform field, and else at least 2, as is the next
    uint rCount;
} FieldGrid;
SHARED_SIZE(FieldGrid, 32);

typedef struct FieldView {
    FieldGrid grid;
    GLOBAL const FieldValue* nodes; ///< r changes fastest
} FieldView;

SHARED FieldValue fieldBetween(FieldValue from, FieldValue to, float share) {
    const FieldValue value = {from.axial + share * (to.axial - from.axial),
                              from.radialPerR + share * (to.radialPerR - from.radialPerR)};
    return value;
}

/// The grid covers every layer. Outside it, where no hit can be, the field is that at its edge.
SHARED FieldValue fieldAt(FieldView field, float x, float y, float z) {
    const FieldGrid grid = field.grid;
    if (grid.zCount == 0) {
        const FieldValue uniform = {grid.central, 0.0f};
        return uniform;
    }
    const float alongZ = atMost(atLeast((z - grid.firstZ) * grid.nodesPerZ, 0.0f), (float)(grid.zCount - 1));
    const float alongR = atMost(sqrt(x * x + y * y) * grid.nodesPerR, (float)(grid.rCount - 1));
    const int row = min((int)alongZ, (int)grid.zCount - 2);
    const int column = min((int)alongR, (int)grid.rCount - 2);
    GLOBAL const FieldValue* below = field.nodes + row * grid.rCount + column;
    GLOBAL const FieldValue* above = below + grid.rCount;
    return fieldBetween(fieldBetween(below[0], below[1], alongR - (float)column),
                        fieldBetween(above[0], above[1], alongR - (float)column), alongZ - (float)row);
}

/// TrackPoint::bending, where the field has this value.
SHARED float bendingIn(FieldValue value, TrackPoint point) {
    const float alongTrack = value.radialPerR * (point.x * point.cosPhi + point.y * point.sinPhi);
    return -CURVATURE_PER_TESLA * (value.axial - point.cotTheta * alongTrack);
}

SHARED_END
