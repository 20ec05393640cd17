#include "kernels/stages/seeding/triplet_pairing.h"
#include "kernels/stages/seeding/triplet_trials.h"

typedef struct Findings {
    global uint* bottomPairs;
    global uint* topPairs;
    global ulong* triplets;
    global Seed* seeds;
    uint seedRoom;
    global MiddleTask* putOff;
    global SearchProgress* progress;
} Findings;

/// A team's pairs and triplets in one event, which it has yet to add to the event's.
typedef struct EventTally {
    uint event;
    ulong pairs;
    ulong triplets;
} EventTally;

/// Adds to a 64-bit total by its halves, since not every device has atomics that wide.
SHARED void addWide(global uint* halves, ulong amount) {
    const uint before = atomic_add(&halves[0], (uint)amount);
    const uint high = (uint)((amount + before) >> 32);
    if (high != 0)
        atomic_add(&halves[1], high);
}

/// For the leader alone. Starts the tally afresh, for `nextEvent`.
SHARED void handIn(TEAM EventTally* tally, global uint* eventTotals, uint nextEvent) {
    if (tally->pairs != 0) {
        addWide(eventTotals + 4 * tally->event, tally->pairs);
        addWide(eventTotals + 4 * tally->event + 2, tally->triplets);
    }
    *tally = (EventTally){nextEvent, 0, 0};
}

SHARED void putOff(Findings findings, MiddleTask task, uint pairsNeeded, uint contendersNeeded) {
    if (!isLeader())
        return;
    findings.putOff[atomic_inc(&findings.progress->putOff)] = task;
    atomic_max(&findings.progress->need.pairs, pairsNeeded);
    atomic_max(&findings.progress->need.contenders, contendersNeeded);
}

/// Ends the launch: no team gets another task.
SHARED void pause(global SearchProgress* progress) {
    atomic_min(&progress->pausedAt, atomic_xchg(&progress->taken, PAUSED));
}

/// False if there was no room. The launch then ends, and the host makes more.
SHARED bool teamWriteSeeds(Team* team, Findings findings, uint count) {
    if (count == 0)
        return true;
    const uint first = teamClaim(&findings.progress->seeds, count, team->counter);
    if ((ulong)first + count > findings.seedRoom) {
        atomic_min(&findings.progress->refusedAt, first);
        pause(findings.progress);
        return false;
    }
    for (uint i = memberIndex(); i < count; i += TEAM_SIZE)
        findings.seeds[first + i] = team->contenders[i];
    return true;
}

/// Does a task whole, or else puts it off and leaves no trace of it.
SHARED void teamSearch(Team* team, Findings findings, MiddleTask task, TEAM EventTally* tally) {
    PairList below = {BOTTOM_SIDE, team->bottomRows, 0};
    PairList above = {TOP_SIDE, team->topRows, 0};
    teamCollectPairs(team, polarHitAt(team, task.row), task.event, &below, &above);
    const uint bottoms = below.count;
    const uint tops = above.count;
    ulong triplets = 0;
    if (bottoms != 0 && tops != 0) {
        if (max(bottoms, tops) + LANES > team->room.pairs) {
            putOff(findings, task, max(bottoms, tops) + LANES, 0);
            return;
        }
        const Contest contest = teamHoldContest(team, task.row, bottoms, tops);
        triplets = contest.triplets;
        if (contest.slotsWanted != 0) {
            putOff(findings, task, contest.slotsWanted, 0);
            return;
        }
        if (contest.contenders > team->room.contenders) {
            putOff(findings, task, 0, (uint)min(triplets, 2UL * team->cuts.seedsPerMiddle + WEIGHED_AT_ONCE));
            return;
        }
        if (!teamWriteSeeds(team, findings, contest.contenders)) {
            putOff(findings, task, 0, 0);
            return;
        }
    }
    if (isLeader()) {
        findings.bottomPairs[task.row] = bottoms;
        findings.topPairs[task.row] = tops;
        findings.triplets[task.row] = triplets;
        tally->pairs += (ulong)bottoms + tops;
        tally->triplets += triplets;
    }
}

// The teams take middle hits in turn until none is left or one has spent its steps, which bounds the time of a launch.
// Each has its own slice of `slots` and `topPlanes`, and two lists in each of `rowLists` and `contenderLists`.
TEAM_KERNEL void searchTriplets(TripletCuts cuts, global const PolarHit* restrict polarHits, uint polarRoom,
                                global const PlanarHit* restrict planarHits, global const uint* restrict words,
                                Planes ids, global const uint* restrict cellStarts,
                                global const LayerBins* restrict layerBins, global const Region* restrict spreads,
                                Bins phi, uint layerCount, TeamRoom room, global uint* rowLists, global TeamSlot* slots,
                                global float* topPlanes, global Seed* contenderLists,
                                global const MiddleTask* restrict tasks, uint stepBudget,
                                global uint* restrict bottomPairs, global uint* restrict topPairs,
                                global ulong* restrict triplets, global Seed* restrict seeds, uint seedRoom,
                                global uint* eventTotals, global MiddleTask* restrict tasksPutOff,
                                global SearchProgress* progress) {
    TEAM Focus focus;
    TEAM uint counter;
    TEAM uint scratch[TEAM_SIZE];
    TEAM CellBlock blocks[TEAM_SIZE];
    TEAM Deal runs;
    TEAM Deal items;
    TEAM uint bucketStarts[MOST_BUCKETS + 1];
    TEAM float weights[WEIGHED_AT_ONCE] __attribute__((aligned(16)));
    TEAM EventTally tally;
    const ulong list = 2 * groupIndex();
    Team team = {.cuts = cuts,
                 .polarHits = polarHits,
                 .polarRoom = polarRoom,
                 .planarHits = planarHits,
                 .words = words,
                 .ids = ids,
                 .cellStarts = cellStarts,
                 .layerBins = layerBins,
                 .spreads = spreads,
                 .phi = phi,
                 .layerCount = layerCount,
                 .room = room,
                 .bottomRows = rowLists + list * room.pairs,
                 .topRows = rowLists + (list + 1) * room.pairs,
                 .slots = slots + (ulong)groupIndex() * room.pairs,
                 .topPlanes = topPlanes + (ulong)groupIndex() * room.pairs * SORTED_PAIR_WORDS,
                 .contenders = contenderLists + list * room.contenders,
                 .spareContenders = contenderLists + (list + 1) * room.contenders,
                 .focus = &focus,
                 .counter = &counter,
                 .scratch = scratch,
                 .blocks = blocks,
                 .runs = &runs,
                 .items = &items,
                 .bucketStarts = bucketStarts,
                 .weights = weights,
                 .steps = 0};
    const Findings findings = {bottomPairs, topPairs, triplets, seeds, seedRoom, tasksPutOff, progress};
    if (isLeader()) {
        counter = 0;
        tally = (EventTally){0, 0, 0};
    }
    teamWait();

    const uint taskCount = USUAL_CASE && progress->lacksTurn ? 0 : progress->tasks;
    for (uint next; (next = teamClaim(&progress->taken, 1, &counter)) < taskCount;) {
        const MiddleTask task = tasks[next];
        if (isLeader() && task.event != tally.event)
            handIn(&tally, eventTotals, task.event);
        teamSearch(&team, findings, task, &tally);
        // Asked before taking a task, this would cost NVIDIA's compiler its knowledge that the team stays together.
        if (teamVote(team.steps > stepBudget, &counter) != 0) {
            pause(progress);
            break;
        }
    }
    if (isLeader())
        handIn(&tally, eventTotals, 0);
}
