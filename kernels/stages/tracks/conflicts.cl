// Settles conflicts in rounds. Each candidate whose hits are all free bids its rank for them, and one that wins them
// all is kept. That keeps the same tracks as going down the ranks one by one would.
//
// A candidate's hits are rows of its pass's grid, and `rows` leads from those to the whole grid's. In the last two
// kernels, one work-item takes the candidate `ranking[rank]`.
#include "kernels/stages/tracks/claims.h"

kernel void makePrecedences(global const FoundTrack* restrict candidates, uint count, global uint* restrict keys) {
    const size_t i = itemIndex();
    if (i < count)
        keys[i] = precedenceOf(candidates + i);
}

kernel void bidForHits(global const FoundTrack* restrict candidates, global const uint* restrict ranking, uint count,
                       global const uint* restrict candidateHits, global const uint* restrict rows,
                       global const uint* restrict isFree, uint round, global uint* restrict bids,
                       global ClaimTotals* restrict totals) {
    const uint rank = itemIndex();
    if (rank >= count)
        return;
    global const FoundTrack* candidate = candidates + ranking[rank];
    global const uint* hits = candidateHits + candidate->firstHit;
    uint freeHits = 0;
    for (uint i = 0; i < candidate->hitCount; ++i)
        freeHits += isFree[rows[hits[i]]];
    if (freeHits != candidate->hitCount)
        return;
    for (uint i = 0; i < candidate->hitCount; ++i)
        atomic_min(bids + hits[i], rank);
    atomic_max(&totals->lastRoundWithBids, round);
}

kernel void keepWinners(global const FoundTrack* restrict candidates, global const uint* restrict ranking, uint count,
                        global const uint* restrict candidateHits, global const uint* restrict rows,
                        global const uint* restrict bids, uint pass, global uint* restrict isFree,
                        global FoundTrack* restrict tracks, global uint* restrict trackHits,
                        global ClaimTotals* restrict totals) {
    const uint rank = itemIndex();
    if (rank >= count)
        return;
    FoundTrack track = candidates[ranking[rank]];
    global const uint* hits = candidateHits + track.firstHit;
    uint won = 0;
    for (uint i = 0; i < track.hitCount; ++i)
        won += bids[hits[i]] == rank;
    if (won != track.hitCount)
        return;
    track.pass = pass;
    track.firstHit = atomic_add(&totals->hits, track.hitCount);
    tracks[atomic_inc(&totals->tracks)] = track;
    for (uint i = 0; i < track.hitCount; ++i) {
        const uint row = rows[hits[i]];
        trackHits[track.firstHit + i] = row;
        isFree[row] = 0;
    }
}
