// The second part of a work-group's work on a middle hit: sort its top pairs by slope.
#pragma once

#include "kernels/stages/seeding/triplet_state.h"

SHARED HitPair pairAt(const WorkGroup* group, uint row, float side) {
    return pairWith(group->cuts, group->current->middle, polarHitAt(group, row), group->planarHits[row], row, side);
}

SHARED void storeTop(const WorkGroup* group, uint place, HitPair top) {
    global float* field = group->topPlanes + place;
    const size_t plane = group->current->tops.count;
    field[0] = top.slope;
    field[plane] = top.u;
    field[2 * plane] = top.v;
    field[3 * plane] = top.slopeVariance;
    field[4 * plane] = top.inverseLength;
    field[5 * plane] = top.r;
    field[6 * plane] = as_float(top.row);
}

SHARED HitPair topAt(const WorkGroup* group, size_t place) {
    global const float* field = group->topPlanes + place;
    const size_t plane = group->current->tops.count;
    const HitPair top = {field[0],         field[plane],     field[2 * plane],         field[3 * plane],
                         field[4 * plane], field[5 * plane], as_uint(field[6 * plane])};
    return top;
}

/// It never falls as the slope rises. The first and the last are for slopes beyond all the tops', and stay empty.
SHARED uint bucketOf(const WorkGroup* group, float slope) {
    const SortedTops sorted = group->current->tops;
    return binAt((slope - sorted.bounds.slope.low) * sorted.bucketsPerSlope + 1.0f, sorted.bucketCount);
}

/// Leaves the pairs in `slots`.
SHARED TopBounds groupMeasureTops(WorkGroup* group, uint count) {
    TopBounds bounds = noTopBounds();
    for (uint i = localIndex(); i < count; i += GROUP_SIZE) {
        const HitPair top = pairAt(group, group->topRows[i], TOP_SIDE);
        group->slots[i].top = top;
        bounds = includingTop(bounds, top);
    }
    bounds.slope = groupUnion(bounds.slope, group->scratch);
    bounds.r = groupUnion(bounds.r, group->scratch);
    const Interval largest = groupUnion(intervalOf(-bounds.slopeVariance, bounds.inverseLength), group->scratch);
    bounds.slopeVariance = -largest.low;
    bounds.inverseLength = largest.high;
    return bounds;
}

/// A counting sort into `topPlanes`. Bucket b then runs from bucketStarts[b] up to bucketStarts[b + 1].
SHARED void groupSortTops(WorkGroup* group, uint count, uint bottomCount) {
    const TopBounds bounds = groupMeasureTops(group, count);
    const uint bucketsEach = (min(2 * count + bottomCount / 2 + 2, (uint)MOST_BUCKETS) + GROUP_SIZE - 1) / GROUP_SIZE;
    const uint bucketCount = bucketsEach * GROUP_SIZE;
    const float slopes = lesserOf(1e30f, greaterOf(WINDOW_SLACK, bounds.slope.high - bounds.slope.low));
    if (isLeader())
        group->current->tops = (SortedTops){bounds, ((float)bucketCount - 2.01f) / slopes, bucketCount, count};

    // Each cursor starts where its bucket does, and so ends up as the next one's start.
    GROUP_LOCAL uint* cursors = group->bucketStarts + 1;
    FEW_TURNS
    for (uint bucket = localIndex(); bucket <= bucketCount; bucket += GROUP_SIZE)
        group->bucketStarts[bucket] = 0;
    groupBarrier();
    FOR_SHARE_OF (i, count)
        addTo(&cursors[bucketOf(group, group->slots[i].top.slope)], 1);
    groupBarrier();

    GROUP_LOCAL uint* own = cursors + localIndex() * bucketsEach;
    uint inOwn = 0;
    FEW_TURNS
    for (uint i = 0; i < bucketsEach; ++i)
        inOwn += own[i];
    uint total;
    uint start = groupSumBelow(inOwn, group->scratch, &total);
    FEW_TURNS
    for (uint i = 0; i < bucketsEach; ++i) {
        const uint size = own[i];
        own[i] = start;
        start += size;
    }
    groupBarrier();

    FOR_SHARE_OF (i, count) {
        const HitPair top = group->slots[i].top;
        storeTop(group, addTo(&cursors[bucketOf(group, top.slope)], 1), top);
    }
    groupBarrier();
}
