// Where a module lies, and how far a point is from it.
#pragma once

#include "kernels/base/core/polar.h"

SHARED_BEGIN

typedef struct Vector3 {
    float x;
    float y;
    float z;
} Vector3;

/// global = rotation · local + centre. The rotation is stored row by row, so its columns are the axes u, v and w.
typedef struct Transform {
    float rotation[9];
    Vector3 centre;
} Transform;
SHARED_SIZE(Transform, 48);

enum MaskShape { MaskRectangle, MaskTrapezoid, MaskRing, MaskCylinder, MaskOther };

/// A module's outline in its own frame. Of a shape that is not modelled, only the centre is known.
typedef struct Mask {
    uint shape;
    float from; ///< v on a rectangle or trapezoid, the radius on a ring, w on a cylinder
    float to;
    float halfWidthFrom; ///< in u, at `from`
    float halfWidthTo;
    float middle; ///< a rectangle's middle in u, or a cylinder's radius
} Mask;
SHARED_SIZE(Mask, 24);

/// How far a point is from a module's surface, and within that surface from its outline.
typedef struct Gap {
    float normal;
    float lateralSquared;
} Gap;

SHARED float weighedSum(float a, float b, float c, Vector3 by) {
    return a * by.x + b * by.y + c * by.z;
}

SHARED Vector3 toGlobal(Transform frame, Vector3 point) {
    const Vector3 placed = {weighedSum(frame.rotation[0], frame.rotation[1], frame.rotation[2], point) + frame.centre.x,
                            weighedSum(frame.rotation[3], frame.rotation[4], frame.rotation[5], point) + frame.centre.y,
                            weighedSum(frame.rotation[6], frame.rotation[7], frame.rotation[8], point) +
                                frame.centre.z};
    return placed;
}

SHARED Vector3 toLocal(Transform frame, Vector3 point) {
    const Vector3 offset = {point.x - frame.centre.x, point.y - frame.centre.y, point.z - frame.centre.z};
    const Vector3 turned = {weighedSum(frame.rotation[0], frame.rotation[3], frame.rotation[6], offset),
                            weighedSum(frame.rotation[1], frame.rotation[4], frame.rotation[7], offset),
                            weighedSum(frame.rotation[2], frame.rotation[5], frame.rotation[8], offset)};
    return turned;
}

/// 0 between the ends.
SHARED float gapToRange(float value, float from, float to) {
    return max(0.0f, max(from - value, value - to));
}

/// The outline is symmetric in u, so only one slanted side can be nearest.
SHARED float squaredGapToTrapezoid(Mask mask, float u, float v) {
    const float sideU = mask.halfWidthTo - mask.halfWidthFrom;
    const float sideV = mask.to - mask.from;
    const float fromU = fabs(u - mask.middle) - mask.halfWidthFrom;
    const float fromV = v - mask.from;
    const float beyondEnds = gapToRange(v, mask.from, mask.to);
    if (fromU * sideV <= sideU * min(max(fromV, 0.0f), sideV))
        return beyondEnds * beyondEnds;
    const float share = min(max((fromU * sideU + fromV * sideV) / (sideU * sideU + sideV * sideV), 0.0f), 1.0f);
    return (fromU - share * sideU) * (fromU - share * sideU) + (fromV - share * sideV) * (fromV - share * sideV);
}

/// `point` is in the module's frame.
SHARED Gap gapToMask(Mask mask, Vector3 point) {
    Gap gap = {point.z, 0.0f};
    if (mask.shape <= MaskTrapezoid) {
        gap.lateralSquared = squaredGapToTrapezoid(mask, point.x, point.y);
        return gap;
    }
    const float radius = radiusOf(point.x, point.y);
    const float lateral = gapToRange(mask.shape == MaskCylinder ? point.z : radius, mask.from, mask.to);
    gap.normal = mask.shape == MaskCylinder ? radius - mask.middle : point.z;
    gap.lateralSquared = lateral * lateral;
    return gap;
}

SHARED_END
