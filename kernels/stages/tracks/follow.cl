#include "kernels/stages/tracks/candidate.h"

// One work-item in every `spacing` follows one of the `count` seeds from `firstSeed` on, with two lists of `room` in
// `scratch`. A candidate's hits go to the end of `candidateHits`, in whatever order the seeds end.
kernel void followSeeds(FollowRules rules, TrackerShape shape, global const FieldValue* restrict fieldNodes,
                        global const TrackLayer* restrict layers, global const uint* restrict order, PassGrid grid,
                        global const uint* restrict segmentStarts, global const uint* restrict cellStarts,
                        global const LayerBins* restrict layerBins, global const TrackHit* restrict hits,
                        global const LayerCensus* restrict census, global const Seed* restrict seeds,
                        global const uint* restrict nextInChain, uint firstSeed, uint count, uint spacing, uint room,
                        global uint* restrict scratch, global FoundTrack* restrict candidates,
                        global uint* restrict candidateHits, global FollowTotals* restrict totals) {
    const uint slot = (uint)itemIndex() / spacing;
    if (slot >= count || (uint)itemIndex() % spacing != 0)
        return;
    const uint number = firstSeed + slot;
    const Seed seed = seeds[number];
    const uint event = eventOfSeed(grid, segmentStarts, seed);
    const Follower follower = {.tracker = trackerViewOf(shape, fieldNodes, layers, order),
                               .event = eventHitsOf(grid, event, segmentStarts, cellStarts, layerBins, hits, census),
                               .rules = rules,
                               .branchHits = scratch + 2UL * slot * room,
                               .trackHits = scratch + (2UL * slot + 1) * room,
                               .room = room};
    const FollowedSeed followed = followSeed(&follower, seed, nextInChain);
    FoundTrack candidate = candidateOf(followed, event, number);
    if (followed.outcome == NeedsRoom)
        atomic_or(&totals->needsRoom, 1);
    if (followed.outcome == BecameCandidate) {
        atomic_inc(&totals->candidates);
        candidate.firstHit = atomic_add(&totals->hits, candidate.hitCount);
        for (uint i = 0; i < candidate.hitCount; ++i)
            candidateHits[candidate.firstHit + i] = follower.trackHits[i];
    }
    candidates[number] = candidate;
}
