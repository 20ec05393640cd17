#include "kernels/stages/seeding/triplet_pairing.h"
#include "kernels/stages/seeding/triplet_trials.h"

typedef struct SearchOutput {
    global uint* bottomPairs;
    global uint* topPairs;
    global ulong* triplets;
    global Seed* seeds;
    uint seedRoom;
    global MiddleTask* putOff;
    global SearchProgress* progress;
} SearchOutput;

/// A work-group's pairs and triplets in one event, which it has yet to add to the event's.
typedef struct EventCounts {
    uint event;
    ulong pairs;
    ulong triplets;
} EventCounts;

/// Adds to a 64-bit total by its halves, since not every device has atomics that wide.
SHARED void addWide(global uint* halves, ulong amount) {
    const uint before = atomic_add(&halves[0], (uint)amount);
    const uint high = (uint)((amount + before) >> 32);
    if (high != 0)
        atomic_add(&halves[1], high);
}

/// For the leader alone. Starts the counts afresh, for `nextEvent`.
SHARED void flushCounts(GROUP_LOCAL EventCounts* counts, global SearchProgress* progress, uint nextEvent) {
    global uint* totals = (global uint*)(progress + 1) + 4 * counts->event;
    if (counts->pairs != 0) {
        addWide(totals, counts->pairs);
        addWide(totals + 2, counts->triplets);
    }
    *counts = (EventCounts){nextEvent, 0, 0};
}

SHARED void putOff(SearchOutput output, MiddleTask task, uint pairsNeeded, uint candidatesNeeded) {
    if (!isLeader())
        return;
    output.putOff[atomic_inc(&output.progress->putOff)] = task;
    atomic_max(&output.progress->need.pairs, pairsNeeded);
    atomic_max(&output.progress->need.candidates, candidatesNeeded);
}

/// Ends the launch: no work-group gets another task.
SHARED void pause(global SearchProgress* progress) {
    atomic_min(&progress->pausedAt, atomic_xchg(&progress->taken, PAUSED));
}

/// False if there was no room. The launch then ends, and the host makes more.
SHARED bool groupWriteSeeds(WorkGroup* group, SearchOutput output, uint count) {
    if (count == 0)
        return true;
    const uint first = groupClaim(&output.progress->seeds, count, group->counter);
    if ((ulong)first + count > output.seedRoom) {
        atomic_min(&output.progress->refusedAt, first);
        pause(output.progress);
        return false;
    }
    for (uint i = localIndex(); i < count; i += GROUP_SIZE)
        output.seeds[first + i] = group->candidates[i];
    return true;
}

/// Does a task whole, or else puts it off and leaves no trace of it.
SHARED void groupSearch(WorkGroup* group, SearchOutput output, MiddleTask task, GROUP_LOCAL EventCounts* counts) {
    PairList below = {BOTTOM_SIDE, group->bottomRows, 0};
    PairList above = {TOP_SIDE, group->topRows, 0};
    groupCollectPairs(group, polarHitAt(group, task.row), task.event, &below, &above);
    const uint bottoms = below.count;
    const uint tops = above.count;
    ulong triplets = 0;
    if (bottoms != 0 && tops != 0) {
        if (max(bottoms, tops) + LANES > group->room.pairs) {
            putOff(output, task, max(bottoms, tops) + LANES, 0);
            return;
        }
        const TopK topK = groupSelectTopK(group, task.row, bottoms, tops);
        triplets = topK.triplets;
        if (topK.slotsWanted != 0) {
            putOff(output, task, topK.slotsWanted, 0);
            return;
        }
        if (topK.candidates > group->room.candidates) {
            putOff(output, task, 0, (uint)min(triplets, 2UL * mostPlacesOf(group->cuts) + WEIGHED_AT_ONCE));
            return;
        }
        if (!groupWriteSeeds(group, output, topK.candidates)) {
            putOff(output, task, 0, 0);
            return;
        }
    }
    if (isLeader()) {
        output.bottomPairs[task.row] = bottoms;
        output.topPairs[task.row] = tops;
        output.triplets[task.row] = triplets;
        counts->pairs += (ulong)bottoms + tops;
        counts->triplets += triplets;
    }
}

// The work-groups take middle hits in turn until none is left or one has spent its steps, which bounds the time of a
// launch. Each has its own slice of `slots` and `topPlanes`, and two lists in each of `rowLists` and `candidateLists`.
GROUP_KERNEL void searchTriplets(TripletCuts cuts, global const PolarHit* restrict polarHits, uint polarRoom,
                                 global const PlanarHit* restrict planarHits, global const uint* restrict words,
                                 Planes ids, global const uint* restrict cellStarts,
                                 global const LayerBins* restrict layerBins, global const Region* restrict spreads,
                                 Bins phi, uint layerCount, GroupRoom room, global uint* rowLists,
                                 global GroupSlot* slots, global float* topPlanes, global Seed* candidateLists,
                                 global const MiddleTask* restrict tasks, uint stepBudget,
                                 global uint* restrict bottomPairs, global uint* restrict topPairs,
                                 global ulong* restrict triplets, global Seed* restrict seeds, uint seedRoom,
                                 global MiddleTask* restrict tasksPutOff, global SearchProgress* progress) {
    GROUP_LOCAL CurrentMiddle current;
    GROUP_LOCAL uint counter;
    GROUP_LOCAL uint scratch[GROUP_SIZE];
    GROUP_LOCAL CellBlock blocks[GROUP_SIZE];
    GROUP_LOCAL FlattenedRanges runs;
    GROUP_LOCAL FlattenedRanges items;
    GROUP_LOCAL uint bucketStarts[MOST_BUCKETS + 1];
    GROUP_LOCAL float weights[WEIGHED_AT_ONCE] __attribute__((aligned(16)));
    GROUP_LOCAL EventCounts counts;
    const ulong list = 2 * groupIndex();
    WorkGroup group = {.cuts = cuts,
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
                       .candidates = candidateLists + list * room.candidates,
                       .spareCandidates = candidateLists + (list + 1) * room.candidates,
                       .current = &current,
                       .counter = &counter,
                       .scratch = scratch,
                       .blocks = blocks,
                       .runs = &runs,
                       .items = &items,
                       .bucketStarts = bucketStarts,
                       .weights = weights,
                       .steps = 0};
    const SearchOutput output = {bottomPairs, topPairs, triplets, seeds, seedRoom, tasksPutOff, progress};
    if (isLeader()) {
        counter = 0;
        counts = (EventCounts){0, 0, 0};
    }
    groupBarrier();

    const uint taskCount = USUAL_CASE && progress->lacksTurn ? 0 : progress->tasks;
    for (uint next; (next = groupClaim(&progress->taken, 1, &counter)) < taskCount;) {
        const MiddleTask task = tasks[next];
        if (isLeader() && task.event != counts.event)
            flushCounts(&counts, progress, task.event);
        groupSearch(&group, output, task, &counts);
        // Asked before taking a task, this would cost NVIDIA's compiler its knowledge that the work-group stays
        // together.
        if (groupBallot(group.steps > stepBudget, &counter) != 0) {
            pause(progress);
            break;
        }
    }
    if (isLeader())
        flushCounts(&counts, progress, 0);
}
