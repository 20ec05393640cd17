// The second part of a team's work on a middle hit: sort its top pairs by slope.
#pragma once

#include "kernels/stages/seeding/triplet_state.h"

SHARED HitPair pairAt(const Team* team, uint row, float side) {
    return pairWith(team->focus->middle, polarHitAt(team, row), team->planarHits[row], row, side);
}

SHARED void storeTop(const Team* team, uint place, HitPair top) {
    global float* field = team->topPlanes + place;
    const size_t plane = team->focus->tops.count;
    field[0] = top.slope;
    field[plane] = top.u;
    field[2 * plane] = top.v;
    field[3 * plane] = top.slopeVariance;
    field[4 * plane] = top.inverseLength;
    field[5 * plane] = top.r;
    field[6 * plane] = as_float(top.row);
}

SHARED HitPair topAt(const Team* team, size_t place) {
    global const float* field = team->topPlanes + place;
    const size_t plane = team->focus->tops.count;
    const HitPair top = {field[0],         field[plane],     field[2 * plane],         field[3 * plane],
                         field[4 * plane], field[5 * plane], as_uint(field[6 * plane])};
    return top;
}

/// It never falls as the slope rises. The first and the last are for slopes beyond all the tops', and stay empty.
SHARED uint bucketOf(const Team* team, float slope) {
    const SortedTops sorted = team->focus->tops;
    return binAt((slope - sorted.bounds.slope.low) * sorted.bucketsPerSlope + 1.0f, sorted.bucketCount);
}

/// Leaves the pairs in `slots`.
SHARED TopBounds teamMeasureTops(Team* team, uint count) {
    TopBounds bounds = noTopBounds();
    for (uint i = memberIndex(); i < count; i += TEAM_SIZE) {
        const HitPair top = pairAt(team, team->topRows[i], TOP_SIDE);
        team->slots[i].top = top;
        bounds = includingTop(bounds, top);
    }
    bounds.slope = teamUnion(bounds.slope, team->scratch);
    bounds.r = teamUnion(bounds.r, team->scratch);
    const Interval largest = teamUnion(intervalOf(-bounds.slopeVariance, bounds.inverseLength), team->scratch);
    bounds.slopeVariance = -largest.low;
    bounds.inverseLength = largest.high;
    return bounds;
}

/// A counting sort into `topPlanes`. Bucket b then runs from bucketStarts[b] up to bucketStarts[b + 1].
SHARED void teamSortTops(Team* team, uint count, uint bottomCount) {
    const TopBounds bounds = teamMeasureTops(team, count);
    const uint bucketsEach = (min(2 * count + bottomCount / 2 + 2, (uint)MOST_BUCKETS) + TEAM_SIZE - 1) / TEAM_SIZE;
    const uint bucketCount = bucketsEach * TEAM_SIZE;
    const float slopes = lesserOf(1e30f, greaterOf(WINDOW_SLACK, bounds.slope.high - bounds.slope.low));
    if (isLeader())
        team->focus->tops = (SortedTops){bounds, ((float)bucketCount - 2.01f) / slopes, bucketCount, count};

    // Each cursor starts where its bucket does, and so ends up as the next one's start.
    TEAM uint* cursors = team->bucketStarts + 1;
    FEW_TURNS
    for (uint bucket = memberIndex(); bucket <= bucketCount; bucket += TEAM_SIZE)
        team->bucketStarts[bucket] = 0;
    teamWait();
    FOR_SHARE_OF (i, count)
        addTo(&cursors[bucketOf(team, team->slots[i].top.slope)], 1);
    teamWait();

    TEAM uint* own = cursors + memberIndex() * bucketsEach;
    uint inOwn = 0;
    FEW_TURNS
    for (uint i = 0; i < bucketsEach; ++i)
        inOwn += own[i];
    uint total;
    uint start = teamSumBelow(inOwn, team->scratch, &total);
    FEW_TURNS
    for (uint i = 0; i < bucketsEach; ++i) {
        const uint size = own[i];
        own[i] = start;
        start += size;
    }
    teamWait();

    FOR_SHARE_OF (i, count) {
        const HitPair top = team->slots[i].top;
        storeTop(team, addTo(&cursors[bucketOf(team, top.slope)], 1), top);
    }
    teamWait();
}
