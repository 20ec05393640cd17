// The detector as the tracker sees it: barrels and discs around the beam, each with a depth in which its sensors lie.
#pragma once

#include "kernels/stages/tracks/propagation.h"

SHARED_BEGIN

#define NO_LAYER 0xffffffffu

/// "Along" is z in a barrel and r in a disc, and "depth" is the other of the two.
typedef struct __attribute__((aligned(16))) TrackLayer {
    float position; ///< a barrel's r, or a disc's z
    float halfDepth;
    float from; ///< with the next, its extent along
    float to;
    float activeFrom; ///< with the next, the part in which a track that leaves no hit has a hole
    float activeTo;
    float phiMiddle;
    float phiHalfWidth; ///< infinite for a layer that goes all round
    float material;     ///< in radiation lengths, straight through
    float sigmaAround;  ///< with the next, the resolution of hits that have no variances of their own
    float sigmaAlong;
    uint isDisc;
    uint isSensitive; ///< 0 for material alone, and for a layer that has no hit in the whole input
    int rank;         ///< its place in TrackerView::order
} TrackLayer;
SHARED_SIZE(TrackLayer, 64);

typedef struct TrackerShape {
    FieldGrid field;
    int barrelCount;
    int discCount;
} TrackerShape;
SHARED_SIZE(TrackerShape, 40);

typedef struct TrackerView {
    FieldView field;
    GLOBAL const TrackLayer* layers; ///< those of the layout under their own numbers, then the passive ones
    GLOBAL const uint* order;        ///< the barrels by rising r, then the discs by rising z
    int barrelCount;
    int discCount;
} TrackerView;

SHARED TrackerView trackerViewOf(TrackerShape shape, GLOBAL const FieldValue* fieldNodes,
                                 GLOBAL const TrackLayer* layers, GLOBAL const uint* order) {
    const TrackerView view = {{shape.field, fieldNodes}, layers, order, shape.barrelCount, shape.discCount};
    return view;
}

SHARED Destination surfaceOf(GLOBAL const TrackLayer* layer) {
    return destinationOf(layer->isDisc ? ToZ : ToRadius, layer->position, 0.0f);
}

SHARED_END
