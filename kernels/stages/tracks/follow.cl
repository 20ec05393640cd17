// Follows seeds, one for each work-item. The two ways are two kernels, since most seeds end on the way out, and would
// leave their work-items idle while those in lockstep with them went in.
#include "kernels/stages/tracks/for_oclgrind.h"
// The line above must come first.
#include "kernels/stages/tracks/candidate.h"

#define NO_TASK 0xffffffffu

/// Work-items in lockstep wait for each other at every branch. So tasks that would leave the device idle are spread
/// out.
SHARED uint taskOfItem(uint taskCount, FollowLaunch launch) {
    const uint item = launch.firstItem + (uint)itemIndex();
    const uint spacing = max(launch.spread / max(taskCount, 1U), 1U);
    const uint task = item / spacing;
    return task < taskCount && task * spacing == item ? task : NO_TASK;
}

SHARED Follower followerOf(TrackerView tracker, EventHits event, FollowRules rules, global uint* lists, uint slot,
                           uint room) {
    return (Follower){tracker, event, rules, lists + 2UL * slot * room, lists + (2UL * slot + 1) * room, room, 0};
}

// Marks every seed as no candidate, for now.
kernel void followSeedsOutward(FollowRules rules, TrackerShape shape, global const FieldValue* restrict fieldNodes,
                               global const TrackLayer* restrict layers, global const uint* restrict order,
                               PassGrid grid, global const uint* restrict segmentStarts,
                               global const uint* restrict cellStarts, global const LayerBins* restrict layerBins,
                               global const TrackHit* restrict hits, global const LayerCensus* restrict census,
                               FollowLaunch launch, global uint* restrict lists, global TrackSoFar* restrict outward,
                               global FoundTrack* restrict candidates, global FollowTotals* restrict totals,
                               global const Seed* restrict seeds, global const uint* restrict nextInChain,
                               global Ending* restrict endings, global uint* restrict topRanks) {
    const uint slot = taskOfItem(launch.seedCount, launch);
    if (slot == NO_TASK)
        return;
    const uint number = launch.firstSeed + slot;
    const uint event = eventOfSeed(grid, segmentStarts, seeds[number]);
    const Follower follower = followerOf(trackerViewOf(shape, fieldNodes, layers, order),
                                         eventHitsOf(grid, event, segmentStarts, cellStarts, layerBins, hits, census),
                                         rules, lists, slot, launch.room);
    const FollowedSeed followed = followOutward(&follower, seeds[number], nextInChain);
    if (followed.outcome == NeedsRoom)
        atomic_or(&totals->needsRoom, 1);
    const Ending ending = endingOf(&follower, followed);
    if (ending.hit != NO_HIT)
        atomic_max(topRanks + ending.hit, ending.rank);
    endings[number] = ending;
    outward[slot] = followed.track;
    candidates[number] = (FoundTrack){.event = event, .seedMiddle = seeds[number].middle};
}

// In any order. One work-item takes one seed of the launch.
kernel void listSurvivors(FollowLaunch launch, global const Ending* restrict endings,
                          global const uint* restrict topRanks, global uint* restrict survivors,
                          global FollowTotals* restrict totals) {
    const uint slot = itemIndex();
    if (slot < launch.seedCount && goesInward(endings[launch.firstSeed + slot], topRanks))
        survivors[atomic_inc(&totals->survivors)] = slot;
}

// A candidate's hits go to the end of `candidateHits`, in whatever order the work-items end.
kernel void followSeedsInward(FollowRules rules, TrackerShape shape, global const FieldValue* restrict fieldNodes,
                              global const TrackLayer* restrict layers, global const uint* restrict order,
                              PassGrid grid, global const uint* restrict segmentStarts,
                              global const uint* restrict cellStarts, global const LayerBins* restrict layerBins,
                              global const TrackHit* restrict hits, global const LayerCensus* restrict census,
                              FollowLaunch launch, global uint* restrict lists,
                              global const TrackSoFar* restrict outward, global FoundTrack* restrict candidates,
                              global FollowTotals* restrict totals, global const uint* restrict survivors,
                              global uint* restrict candidateHits) {
    const uint task = taskOfItem(totals->survivors, launch);
    if (task == NO_TASK)
        return;
    const uint slot = survivors[task];
    const uint number = launch.firstSeed + slot;
    const uint event = candidates[number].event;
    const Follower follower = followerOf(trackerViewOf(shape, fieldNodes, layers, order),
                                         eventHitsOf(grid, event, segmentStarts, cellStarts, layerBins, hits, census),
                                         rules, lists, slot, launch.room);
    const FollowedSeed followed = followInward(&follower, outward[slot]);
    FoundTrack candidate = candidateOf(followed, event, candidates[number].seedMiddle);
    if (followed.outcome == NeedsRoom)
        atomic_or(&totals->needsRoom, 1);
    if (followed.outcome == BecameCandidate) {
        candidate.firstHit = atomic_add(&totals->hits, candidate.hitCount);
        for (uint i = 0; i < candidate.hitCount; ++i)
            candidateHits[candidate.firstHit + i] = follower.trackHits[i];
    }
    candidates[number] = candidate;
}

// Takes back the candidates whose better twins came in a later launch. One work-item takes one seed of the pass.
kernel void dropEarlyTwins(uint seedCount, global const Ending* restrict endings, global const uint* restrict topRanks,
                           global FoundTrack* restrict candidates) {
    const uint number = itemIndex();
    if (number < seedCount && !goesInward(endings[number], topRanks))
        candidates[number].hitCount = 0;
}
