// The last part of a team's work on a middle hit: weigh the listed triplets, and keep the heaviest.
#pragma once

#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/seeding/triplet_tops.h"

/// The state of one middle hit's contest, which is the same for every member.
typedef struct Contest {
    ulong triplets;
    uint contenders;  ///< over `room.contenders` if they did not fit
    uint slotsWanted; ///< 0 unless the triplets did not fit
    float toBeat;     ///< a lighter triplet has lost already
} Contest;

typedef struct SlotRange {
    uint first;
    uint end;
} SlotRange;

SHARED bool hasLowerId(const Team* team, uint row, uint other) {
    return hitId(team->words, team->ids, row) < hitId(team->words, team->ids, other);
}

/// The order in which siblings are asked for support.
SHARED bool comesBefore(const Team* team, ListedTriplet one, ListedTriplet other) {
    return one.curvature == other.curvature ? hasLowerId(team, one.top, other.top) : one.curvature < other.curvature;
}

SHARED bool winsTie(const Team* team, Seed one, Seed other) {
    return one.bottom != other.bottom ? hasLowerId(team, one.bottom, other.bottom)
                                      : hasLowerId(team, one.top, other.top);
}

/// The slots of the triplets that have this one's bottom pair, itself among them.
SHARED SlotRange siblingsOf(const Team* team, uint slot, uint listed) {
    const uint bottom = team->slots[slot].triplet.bottom;
    SlotRange siblings = {slot, slot + 1};
    while (siblings.first > 0 && team->slots[siblings.first - 1].triplet.bottom == bottom)
        --siblings.first;
    while (siblings.end < listed && team->slots[siblings.end].triplet.bottom == bottom)
        ++siblings.end;
    return siblings;
}

/// Each supporter is the first sibling that qualifies after the last one, so the siblings need no sorting.
SHARED uint countSupporters(Team* team, ListedTriplet triplet, SlotRange siblings) {
    const uint most = min(team->cuts.supportLimit, siblings.end - siblings.first - 1);
    const TripletCuts cuts = team->cuts;
    float supporterRadii[MOST_SUPPORTERS];
    ListedTriplet last = {.curvature = -INFINITY};
    for (uint count = 0; count < most; ++count) {
        ListedTriplet next = {.curvature = INFINITY};
        uint qualified = 0;
        team->steps += (siblings.end - siblings.first) / 4;
        for (uint i = siblings.first; i < siblings.end; ++i) {
            const ListedTriplet other = team->slots[i].triplet;
            bool qualifies = (other.top != triplet.top) & areApart(cuts, triplet.topR, other.topR) &
                             bendAlike(cuts, triplet.curvature, other.curvature);
            for (uint earlier = 0; qualifies && earlier < count; ++earlier)
                qualifies = areApart(cuts, supporterRadii[earlier], other.topR);
            if (qualifies && comesBefore(team, last, other)) {
                ++qualified;
                if (comesBefore(team, other, next))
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

SHARED void completeTriplet(const Team* team, global ListedTriplet* triplet) {
    const HitPair bottom = pairAt(team, triplet->bottom, BOTTOM_SIDE);
    const HitPair top = topAt(team, triplet->top);
    const TripletValues values = measureTriplet(team->cuts, team->focus->middle, bottom, top);
    triplet->top = top.row;
    triplet->topR = top.r;
    triplet->curvature = curvatureOf(values);
    triplet->d0 = valueOf(values.impact);
}

/// −∞ if it cannot win, whatever its supporters.
SHARED float weigh(Team* team, const Contest* contest, uint slot, uint listed) {
    const TripletCuts cuts = team->cuts;
    const ListedTriplet triplet = team->slots[slot].triplet;
    const uint most = canHaveSupporters(cuts, triplet.topR, team->focus->tops.bounds) ? cuts.supportLimit : 0;
    if (weightOf(cuts, most, triplet.d0) < contest->toBeat)
        return -INFINITY;
    return weightOf(cuts, most == 0 ? 0 : countSupporters(team, triplet, siblingsOf(team, slot, listed)), triplet.d0);
}

SHARED bool survivesHeat(const Team* team, const Contest* contest, float weight) {
    if (weight < contest->toBeat)
        return false;
    uint ahead = 0;
    for (uint other = 0; other < WEIGHED_AT_ONCE; ++other)
        ahead += team->weights[other] > weight;
    return ahead < team->cuts.seedsPerMiddle;
}

/// Weighs `count` of the `listed` triplets. Those that are not beaten by these alone, which takes no global memory to
/// find out, become contenders.
SHARED void teamHoldHeat(Team* team, Contest* contest, uint first, uint count, uint listed) {
    for (uint turn = 0; turn < WEIGHED_AT_ONCE; turn += TEAM_SIZE) {
        const uint i = turn + memberIndex();
        team->weights[i] = i < count ? weigh(team, contest, first + i, listed) : -INFINITY;
    }
    teamWait();
    for (uint turn = 0; turn < min(count, (uint)WEIGHED_AT_ONCE); turn += TEAM_SIZE) {
        const uint i = turn + memberIndex();
        const float weight = team->weights[i];
        const bool contends = i < count && survivesHeat(team, contest, weight);
        const uint place = teamAppend(contends, &contest->contenders, team->counter);
        if (contends) {
            const ListedTriplet triplet = team->slots[first + i].triplet;
            team->contenders[place] = seedOf(team->cuts, triplet.bottom, team->focus->row, triplet.top, weight,
                                             triplet.curvature, triplet.d0);
        }
    }
    teamWait();
}

/// How many contenders are ahead of this one. It is exact only below `seedsPerMiddle`.
SHARED uint contendersAhead(Team* team, global const Seed* contender, uint count) {
    const float weight = contender->weight;
    uint ahead = 0;
    uint level = 0;
    FEW_TURNS
    for (uint i = 0; i < count; ++i) {
        ahead += team->contenders[i].weight > weight;
        level += team->contenders[i].weight == weight;
    }
    for (uint i = 0; level > 1 && i < count && ahead < team->cuts.seedsPerMiddle; ++i)
        ahead += team->contenders[i].weight == weight && winsTie(team, team->contenders[i], *contender);
    team->steps += count / 8;
    return ahead;
}

/// Keeps the `seedsPerMiddle` heaviest of more contenders than that.
SHARED void teamDropLightest(Team* team, Contest* contest) {
    const uint keep = team->cuts.seedsPerMiddle;
    global Seed* const kept = team->spareContenders;
    for (uint i = memberIndex(); i < contest->contenders; i += TEAM_SIZE) {
        const uint rank = contendersAhead(team, team->contenders + i, contest->contenders);
        if (rank < keep)
            kept[rank] = team->contenders[i];
    }
    teamWait();
    team->spareContenders = team->contenders;
    team->contenders = kept;
    contest->contenders = keep;
    contest->toBeat = kept[keep - 1].weight;
}

/// Enters the triplets in `slots` for the contest. After the last of them, the contenders are the winners.
SHARED void teamWeighListed(Team* team, Contest* contest, uint count, bool areLast) {
    contest->triplets += count;
    teamWait();
    for (uint i = memberIndex(); i < count; i += TEAM_SIZE)
        completeTriplet(team, &team->slots[i].triplet);
    teamWait();
    uint first = 0;
    do {
        const uint end = min(first + WEIGHED_AT_ONCE, count);
        if (contest->contenders + (end - first) > team->room.contenders) {
            contest->contenders = team->room.contenders + 1;
            return;
        }
        teamHoldHeat(team, contest, first, end - first, count);
        if (contest->contenders > (areLast && end == count ? 1 : 2) * team->cuts.seedsPerMiddle)
            teamDropLightest(team, contest);
        first = end;
    } while (first < count);
}
