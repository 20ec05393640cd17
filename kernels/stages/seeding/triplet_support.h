// How a work-group finds the supporters of the triplets that it has listed, and which of them confirmation lets
// compete.
#pragma once

#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/seeding/triplet_state.h"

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

SHARED bool mayBeSupported(const WorkGroup* group, ListedTriplet triplet) {
    return canHaveSupporters(group->cuts, triplet.topR, group->current->tops.bounds);
}

/// Under confirmation, each slot's count. The list of top rows is free once the tops are sorted, and as long.
SHARED global uint* supporterCounts(const WorkGroup* group) {
    return group->topRows;
}

SHARED enum Grade gradeAt(const WorkGroup* group, uint slot) {
    return gradeOf(supporterCounts(group)[slot], group->slots[slot].triplet.topsNeeded);
}

SHARED float weightAt(const WorkGroup* group, uint slot) {
    return weightOf(group->cuts, supporterCounts(group)[slot], group->slots[slot].triplet.penalty);
}

/// Counts every listed triplet's supporters, and says whether that confirms one.
SHARED bool groupGradeListed(WorkGroup* group, uint listed) {
    bool isAnyConfirmed = false;
    for (uint slot = localIndex(); slot < listed; slot += GROUP_SIZE) {
        const ListedTriplet triplet = group->slots[slot].triplet;
        supporterCounts(group)[slot] =
            mayBeSupported(group, triplet) ? countSupporters(group, triplet, siblingsOf(group, slot, listed)) : 0;
        isAnyConfirmed |= gradeAt(group, slot) == Confirmed;
    }
    groupBarrier();
    return groupBallot(isAnyConfirmed, group->counter) != 0;
}

/// Of the unconfirmed triplets of one bottom pair, only the heaviest competes.
SHARED bool isBestUnconfirmed(WorkGroup* group, uint slot, uint listed) {
    if (gradeAt(group, slot) != Unconfirmed)
        return false;
    const SlotRange siblings = siblingsOf(group, slot, listed);
    const float weight = weightAt(group, slot);
    const uint top = group->slots[slot].triplet.top;
    group->steps += (siblings.end - siblings.first) / 4;
    for (uint i = siblings.first; i < siblings.end; ++i) {
        const float other = weightAt(group, i);
        const bool isAhead = other == weight ? hasLowerId(group, group->slots[i].triplet.top, top) : other > weight;
        if (isAhead && gradeAt(group, i) == Unconfirmed)
            return false;
    }
    return true;
}
