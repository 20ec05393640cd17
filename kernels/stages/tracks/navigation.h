// Finds the layers that a track meets, in turn. A cursor for the barrels and one for the discs only ever move on, so no
// layer is met twice, and the work for each is the same however many there are.
#pragma once

#include "kernels/stages/tracks/track_layer.h"

SHARED_BEGIN

/// In rad. A track that turns further between two layers is given up as a looper.
#define WIDEST_TURN 2.0f
/// A helix that misses a layer's end by less than this many mm, plus this share of the way there, may yet hit it.
#define NEAR_MISS 3.0f
#define NEAR_MISS_PER_PATH 0.05f

/// The ranks of the next barrel and the next disc, and the step to the one after.
typedef struct Navigator {
    int barrel;
    int disc;
    int barrelStep;
    int discStep;
} Navigator;

/// With every layer still to come. `way` is OUTWARD or INWARD.
SHARED Navigator navigatorFor(TrackerView tracker, TrackPoint point, float way) {
    const bool outward = way > 0.0f;
    const bool forward = way * point.cotTheta > 0.0f;
    const Navigator navigator = {outward ? 0 : tracker.barrelCount - 1,
                                 tracker.barrelCount + (forward ? 0 : tracker.discCount - 1), outward ? 1 : -1,
                                 forward ? 1 : -1};
    return navigator;
}

SHARED bool hasPassed(Navigator navigator, GLOBAL const TrackLayer* layer) {
    return layer->isDisc ? (layer->rank - navigator.disc) * navigator.discStep < 0
                         : (layer->rank - navigator.barrel) * navigator.barrelStep < 0;
}

/// Leaves a layer behind, and all of its kind before it.
SHARED void passLayer(Navigator* navigator, GLOBAL const TrackLayer* layer) {
    if (hasPassed(*navigator, layer))
        return;
    if (layer->isDisc)
        navigator->disc = layer->rank + navigator->discStep;
    else
        navigator->barrel = layer->rank + navigator->barrelStep;
}

typedef struct LayerAhead {
    uint layer;
    float distance; ///< the way that the track is followed; below 0 where two layers overlap in depth
} LayerAhead;

SHARED LayerAhead layerAheadOf(uint layer, float way, float path) {
    const LayerAhead ahead = {layer, path == UNREACHABLE ? path : way * path};
    return ahead;
}

/// Passes the barrels that lie wholly behind.
SHARED LayerAhead nextBarrel(Navigator* navigator, TrackerView tracker, TrackPoint point, float way) {
    const float radiusSquared = squared(point.x) + squared(point.y);
    for (; navigator->barrel >= 0 && navigator->barrel < tracker.barrelCount;
         navigator->barrel += navigator->barrelStep) {
        const uint number = tracker.order[navigator->barrel];
        GLOBAL const TrackLayer* layer = tracker.layers + number;
        const float farFace = layer->position + way * layer->halfDepth;
        const float pastEnd = way * point.cotTheta > 0.0f ? point.z - layer->to : layer->from - point.z;
        if (way * (squared(farFace) - radiusSquared) > 0.0f &&
            pastEnd < NEAR_MISS + layer->halfDepth * fabs(point.cotTheta))
            return layerAheadOf(number, way, pathToRadius(point, layer->position));
    }
    return layerAheadOf(NO_LAYER, way, UNREACHABLE);
}

/// Passes the discs that lie wholly behind.
SHARED LayerAhead nextDisc(Navigator* navigator, TrackerView tracker, TrackPoint point, float way) {
    const int end = tracker.barrelCount + tracker.discCount;
    const float sense = (float)navigator->discStep;
    for (; navigator->disc >= tracker.barrelCount && navigator->disc < end; navigator->disc += navigator->discStep) {
        const uint number = tracker.order[navigator->disc];
        GLOBAL const TrackLayer* layer = tracker.layers + number;
        // A central track may have scattered to the other sign of cot θ since it set out.
        if (sense * (layer->position - point.z) > -layer->halfDepth)
            return layerAheadOf(number, way,
                                sense * way * point.cotTheta > 0.0f ? pathToZ(point, layer->position) : UNREACHABLE);
    }
    return layerAheadOf(NO_LAYER, way, UNREACHABLE);
}

/// Whether the helix crosses the layer's surface near its extent, after this path.
SHARED bool comesNear(GLOBAL const TrackLayer* layer, TrackPoint point, float path) {
    const float slack = NEAR_MISS + NEAR_MISS_PER_PATH * fabs(path);
    if (layer->isDisc) {
        const TrackPoint there = alongHelix(point, path, arcOf(path * curvatureAt(point)));
        const float radiusSquared = squared(there.x) + squared(there.y);
        const float margin = slack + layer->halfDepth / fabs(point.cotTheta);
        return radiusSquared >= squared(atLeast(layer->from - margin, 0.0f)) &&
               radiusSquared <= squared(layer->to + margin);
    }
    const float z = point.z + path * point.cotTheta;
    const float margin = slack + layer->halfDepth * fabs(point.cotTheta);
    return z >= layer->from - margin && z <= layer->to + margin;
}

/// The next layer that the track comes near, which is then passed. It is NO_LAYER if none comes within `reach` and
/// before the layer `goal`.
SHARED LayerAhead nextLayer(Navigator* navigator, TrackerView tracker, TrackPoint point, float way, float reach,
                            uint goal) {
    LayerAhead barrel = nextBarrel(navigator, tracker, point, way);
    LayerAhead disc = nextDisc(navigator, tracker, point, way);
    for (;;) {
        const bool isBarrel = barrel.distance < disc.distance;
        const LayerAhead nearer = isBarrel ? barrel : disc;
        if (nearer.layer == goal || !(nearer.distance < reach) ||
            !(fabs(nearer.distance * curvatureAt(point)) < WIDEST_TURN))
            return layerAheadOf(NO_LAYER, way, UNREACHABLE);
        passLayer(navigator, tracker.layers + nearer.layer);
        if (comesNear(tracker.layers + nearer.layer, point, way * nearer.distance))
            return nearer;
        if (isBarrel)
            barrel = nextBarrel(navigator, tracker, point, way);
        else
            disc = nextDisc(navigator, tracker, point, way);
    }
}

SHARED_END
