// The last part of a work-group's work on a middle hit: weigh the listed triplets, and keep the heaviest.
#pragma once

#include "kernels/stages/seeding/triplet_support.h"
#include "kernels/stages/seeding/triplet_tops.h"

/// The running choice of one middle hit's heaviest triplets. It is the same for every work-item.
typedef struct TopK {
    ulong triplets;
    uint candidates;  ///< over `room.candidates` if they did not fit
    uint slotsWanted; ///< 0 unless the triplets did not fit
    float threshold;  ///< a lighter triplet has lost already
    bool isConfirmed; ///< some triplet is, so only such compete
} TopK;

SHARED bool winsTie(const WorkGroup* group, Seed one, Seed other) {
    return one.bottom != other.bottom ? hasLowerId(group, one.bottom, other.bottom)
                                      : hasLowerId(group, one.top, other.top);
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
    if (confirmsSeeds(group->cuts))
        triplet->topsNeeded = topsNeededOf(group->cuts.optional.confirmation, polarHitAt(group, triplet->bottom),
                                           z0Of(group->current->middle, bottom), valueOf(values.impact));
}

/// −∞ if it cannot win, whatever its supporters, and NaN if confirmation rules it out.
SHARED float weigh(WorkGroup* group, const TopK* topK, uint slot, uint listed) {
    const TripletCuts cuts = group->cuts;
    if (confirmsSeeds(cuts)) {
        const bool competes =
            topK->isConfirmed ? gradeAt(group, slot) == Confirmed : isBestUnconfirmed(group, slot, listed);
        return competes ? weightAt(group, slot) : NAN;
    }
    const ListedTriplet triplet = group->slots[slot].triplet;
    const uint most = mayBeSupported(group, triplet) ? cuts.supportLimit : 0;
    if (weightOf(cuts, most, triplet.penalty) < topK->threshold)
        return -INFINITY;
    return weightOf(cuts, most == 0 ? 0 : countSupporters(group, triplet, siblingsOf(group, slot, listed)),
                    triplet.penalty);
}

SHARED bool isInTopKOfBatch(const WorkGroup* group, const TopK* topK, float weight) {
    if (weight < topK->threshold || (confirmsSeeds(group->cuts) && isnan(weight)))
        return false;
    uint ahead = 0;
    for (uint other = 0; other < WEIGHED_AT_ONCE; ++other)
        ahead += group->weights[other] > weight;
    return ahead < placesOf(group->cuts, topK->isConfirmed);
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

/// How many candidates are ahead of this one. It is exact only below `keep`.
SHARED uint candidatesAhead(WorkGroup* group, global const Seed* candidate, uint count, uint keep) {
    const float weight = candidate->weight;
    uint ahead = 0;
    uint level = 0;
    FEW_TURNS
    for (uint i = 0; i < count; ++i) {
        ahead += group->candidates[i].weight > weight;
        level += group->candidates[i].weight == weight;
    }
    for (uint i = 0; level > 1 && i < count && ahead < keep; ++i)
        ahead += group->candidates[i].weight == weight && winsTie(group, group->candidates[i], *candidate);
    group->steps += count / 8;
    return ahead;
}

/// Keeps the heaviest of more candidates than there are places.
SHARED void groupDropLightest(WorkGroup* group, TopK* topK) {
    const uint keep = placesOf(group->cuts, topK->isConfirmed);
    global Seed* const kept = group->spareCandidates;
    for (uint i = localIndex(); i < topK->candidates; i += GROUP_SIZE) {
        const uint rank = candidatesAhead(group, group->candidates + i, topK->candidates, keep);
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
    // The first confirmed triplet ousts all the candidates so far.
    if (confirmsSeeds(group->cuts) && groupGradeListed(group, count) && !topK->isConfirmed)
        *topK = (TopK){.triplets = topK->triplets, .threshold = -INFINITY, .isConfirmed = true};
    uint first = 0;
    do {
        const uint end = min(first + WEIGHED_AT_ONCE, count);
        if (topK->candidates + (end - first) > group->room.candidates) {
            topK->candidates = group->room.candidates + 1;
            return;
        }
        groupWeighBatch(group, topK, first, end - first, count);
        if (topK->candidates > (areLast && end == count ? 1 : 2) * placesOf(group->cuts, topK->isConfirmed))
            groupDropLightest(group, topK);
        first = end;
    } while (first < count);
}
