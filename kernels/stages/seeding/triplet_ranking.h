// The last part of a work-group's work on a middle hit: weigh the listed triplets, and keep the heaviest.
#pragma once

#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/seeding/triplet_tops.h"

/// The running choice of one middle hit's heaviest triplets. It is the same for every work-item.
typedef struct TopK {
    ulong triplets;
    uint candidates;  ///< over `room.candidates` if they did not fit
    uint slotsWanted; ///< 0 unless the triplets did not fit
    float threshold;  ///< a lighter triplet has lost already
} TopK;

typedef struct SlotRange {
    uint first;
    uint end;
} SlotRange;

SHARED bool hasLowerId(const WorkGroup* group, uint row, uint other) {
    return hitId(group->words, group->ids, row) < hitId(group->words, group->ids, other);
}

/// The order in which siblings are asked for support.
SHARED bool comesBefore(const WorkGroup* group, ListedTriplet one, ListedTriplet other) {
    return one.curvature == other.curvature ? hasLowerId(group, one.top, other.top) : one.curvature < other.curvature;
}

SHARED bool winsTie(const WorkGroup* group, Seed one, Seed other) {
    return one.bottom != other.bottom ? hasLowerId(group, one.bottom, other.bottom)
                                      : hasLowerId(group, one.top, other.top);
}

/// The slots of the triplets that have this one's bottom pair, itself among them.
SHARED SlotRange siblingsOf(const WorkGroup* group, uint slot, uint listed) {
    const uint bottom = group->slots[slot].triplet.bottom;
    SlotRange siblings = {slot, slot + 1};
    while (siblings.first > 0 && group->slots[siblings.first - 1].triplet.bottom == bottom)
        --siblings.first;
    while (siblings.end < listed && group->slots[siblings.end].triplet.bottom == bottom)
        ++siblings.end;
    return siblings;
}

/// Each supporter is the first sibling that qualifies after the last one, so the siblings need no sorting.
SHARED uint countSupporters(WorkGroup* group, ListedTriplet triplet, SlotRange siblings) {
    const uint most = min(group->cuts.supportLimit, siblings.end - siblings.first - 1);
    const TripletCuts cuts = group->cuts;
    float supporterRadii[MOST_SUPPORTERS];
    ListedTriplet last = {.curvature = -INFINITY};
    for (uint count = 0; count < most; ++count) {
        ListedTriplet next = {.curvature = INFINITY};
        uint qualified = 0;
        group->steps += (siblings.end - siblings.first) / 4;
        for (uint i = siblings.first; i < siblings.end; ++i) {
            const ListedTriplet other = group->slots[i].triplet;
            bool qualifies = (other.top != triplet.top) & areApart(cuts, triplet.topR, other.topR) &
                             bendAlike(cuts, triplet.curvature, other.curvature);
            for (uint earlier = 0; qualifies && earlier < count; ++earlier)
                qualifies = areApart(cuts, supporterRadii[earlier], other.topR);
            if (qualifies && comesBefore(group, last, other)) {
                ++qualified;
                if (comesBefore(group, other, next))
                    next = other;
            }
        }
        if (qualified <= 1)
            return count + qualified;
        supporterRadii[count] = next.topR;
        last = next;
    }
    return most;
}

SHARED void completeTriplet(const WorkGroup* group, global ListedTriplet* triplet) {
    const HitPair bottom = pairAt(group, triplet->bottom, BOTTOM_SIDE);
    const HitPair top = topAt(group, triplet->top);
    const TripletValues values = measureTriplet(group->cuts, group->current->middle, bottom, top);
    triplet->top = top.row;
    triplet->topR = top.r;
    triplet->curvature = curvatureOf(values);
    triplet->d0 = valueOf(values.impact);
    triplet->penalty = penaltyOf(group->cuts, group->current->middle, bottom, top, values);
}

/// −∞ if it cannot win, whatever its supporters.
SHARED float weigh(WorkGroup* group, const TopK* topK, uint slot, uint listed) {
    const TripletCuts cuts = group->cuts;
    const ListedTriplet triplet = group->slots[slot].triplet;
    const uint most = canHaveSupporters(cuts, triplet.topR, group->current->tops.bounds) ? cuts.supportLimit : 0;
    if (weightOf(cuts, most, triplet.penalty) < topK->threshold)
        return -INFINITY;
    return weightOf(cuts, most == 0 ? 0 : countSupporters(group, triplet, siblingsOf(group, slot, listed)),
                    triplet.penalty);
}

SHARED bool isInTopKOfBatch(const WorkGroup* group, const TopK* topK, float weight) {
    if (weight < topK->threshold)
        return false;
    uint ahead = 0;
    for (uint other = 0; other < WEIGHED_AT_ONCE; ++other)
        ahead += group->weights[other] > weight;
    return ahead < group->cuts.seedsPerMiddle;
}

/// Weighs `count` of the `listed` triplets. Those that are not beaten by these alone, which takes no global memory to
/// find out, become candidates.
SHARED void groupWeighBatch(WorkGroup* group, TopK* topK, uint first, uint count, uint listed) {
    for (uint turn = 0; turn < WEIGHED_AT_ONCE; turn += GROUP_SIZE) {
        const uint i = turn + localIndex();
        group->weights[i] = i < count ? weigh(group, topK, first + i, listed) : -INFINITY;
    }
    groupBarrier();
    for (uint turn = 0; turn < min(count, (uint)WEIGHED_AT_ONCE); turn += GROUP_SIZE) {
        const uint i = turn + localIndex();
        const float weight = group->weights[i];
        const bool isCandidate = i < count && isInTopKOfBatch(group, topK, weight);
        const uint place = groupAppend(isCandidate, &topK->candidates, group->counter);
        if (isCandidate) {
            const ListedTriplet triplet = group->slots[first + i].triplet;
            group->candidates[place] = seedOf(group->cuts, triplet.bottom, group->current->row, triplet.top, weight,
                                              triplet.curvature, triplet.d0);
        }
    }
    groupBarrier();
}

/// How many candidates are ahead of this one. It is exact only below `seedsPerMiddle`.
SHARED uint candidatesAhead(WorkGroup* group, global const Seed* candidate, uint count) {
    const float weight = candidate->weight;
    uint ahead = 0;
    uint level = 0;
    FEW_TURNS
    for (uint i = 0; i < count; ++i) {
        ahead += group->candidates[i].weight > weight;
        level += group->candidates[i].weight == weight;
    }
    for (uint i = 0; level > 1 && i < count && ahead < group->cuts.seedsPerMiddle; ++i)
        ahead += group->candidates[i].weight == weight && winsTie(group, group->candidates[i], *candidate);
    group->steps += count / 8;
    return ahead;
}

/// Keeps the `seedsPerMiddle` heaviest of more candidates than that.
SHARED void groupDropLightest(WorkGroup* group, TopK* topK) {
    const uint keep = group->cuts.seedsPerMiddle;
    global Seed* const kept = group->spareCandidates;
    for (uint i = localIndex(); i < topK->candidates; i += GROUP_SIZE) {
        const uint rank = candidatesAhead(group, group->candidates + i, topK->candidates);
        if (rank < keep)
            kept[rank] = group->candidates[i];
    }
    groupBarrier();
    group->spareCandidates = group->candidates;
    group->candidates = kept;
    topK->candidates = keep;
    topK->threshold = kept[keep - 1].weight;
}

/// Offers the triplets in `slots` to `topK`. After the last of them, the candidates are the seeds.
SHARED void groupWeighListed(WorkGroup* group, TopK* topK, uint count, bool areLast) {
    topK->triplets += count;
    groupBarrier();
    for (uint i = localIndex(); i < count; i += GROUP_SIZE)
        completeTriplet(group, &group->slots[i].triplet);
    groupBarrier();
    uint first = 0;
    do {
        const uint end = min(first + WEIGHED_AT_ONCE, count);
        if (topK->candidates + (end - first) > group->room.candidates) {
            topK->candidates = group->room.candidates + 1;
            return;
        }
        groupWeighBatch(group, topK, first, end - first, count);
        if (topK->candidates > (areLast && end == count ? 1 : 2) * group->cuts.seedsPerMiddle)
            groupDropLightest(group, topK);
        first = end;
    } while (first < count);
}
