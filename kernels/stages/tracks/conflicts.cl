// Settles conflicts in rounds. Each candidate whose hits are all free bids for them, and one that wins them all is
// kept. That keeps the same tracks as going through the candidates from the best down would, and needs no sort.
//
// One work-item takes one seed. A candidate's hits are rows of its pass's grid, and `rows` leads from those to the
// whole grid's. A round has the bids from `firstBid` on: for each row, the seed of the best bidder so far.
#include "kernels/stages/tracks/claims.h"

SHARED bool canBid(global const FoundTrack* candidate, global const uint* candidateHits, global const uint* rows,
                   global const uint* isFree) {
    uint freeHits = 0;
    for (uint i = 0; i < candidate->hitCount; ++i)
        freeHits += isFree[rows[candidateHits[candidate->firstHit + i]]];
    return freeHits != 0 && freeHits == candidate->hitCount;
}

/// It tries again only if another bidder has got in meanwhile, so it waits for nobody.
SHARED void placeBid(global const FoundTrack* candidates, global const Seed* seeds, global const TrackHit* passHits,
                     uint seed, global uint* bid) {
    for (uint beaten = NO_BID;;) {
        const uint best = atomic_cmpxchg(bid, beaten, seed);
        if (best == beaten || !outbids(candidates, seeds, passHits, seed, best))
            return;
        beaten = best;
    }
}

// Without `bids`, it only finds out whether another round is needed.
kernel void bidForHits(global const FoundTrack* restrict candidates, uint count,
                       global const uint* restrict candidateHits, global const uint* restrict rows,
                       global const uint* restrict isFree, global uint* restrict bids, ulong firstBid, uint round,
                       global const Seed* restrict seeds, global const TrackHit* restrict passHits,
                       global ClaimTotals* restrict totals) {
    const uint seed = itemIndex();
    if (seed >= count || !canBid(candidates + seed, candidateHits, rows, isFree))
        return;
    global const uint* hits = candidateHits + candidates[seed].firstHit;
    for (uint i = 0; bids && i < candidates[seed].hitCount; ++i)
        placeBid(candidates, seeds, passHits, seed, bids + firstBid + hits[i]);
    atomic_max(&totals->lastRoundWithBids, round);
    if (round == 1)
        atomic_inc(&totals->candidates);
}

kernel void keepWinners(global const FoundTrack* restrict candidates, uint count,
                        global const uint* restrict candidateHits, global const uint* restrict rows,
                        global uint* restrict isFree, global const uint* restrict bids, ulong firstBid, uint pass,
                        global FoundTrack* restrict tracks, global uint* restrict trackHits,
                        global ClaimTotals* restrict totals) {
    const uint seed = itemIndex();
    if (seed >= count)
        return;
    FoundTrack track = candidates[seed];
    global const uint* hits = candidateHits + track.firstHit;
    uint won = 0;
    for (uint i = 0; i < track.hitCount; ++i)
        won += bids[firstBid + hits[i]] == seed;
    if (won == 0 || won != track.hitCount)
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
