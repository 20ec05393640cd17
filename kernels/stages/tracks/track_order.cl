// Puts the tracks, which atomics have listed in any order, into a fixed one. One work-item takes one track.
#include "kernels/stages/tracks/claims.h"

kernel void makeOrderKeys(global const FoundTrack* restrict tracks, uint count, uint passCount, uint seedBits,
                          global ulong* restrict keys, global uint* restrict eventTracks) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    keys[i] = orderKeyOf(tracks + i, passCount, seedBits);
    atomic_inc(eventTracks + tracks[i].event);
}

kernel void listHitCounts(global const FoundTrack* restrict tracks, global const uint* restrict order, uint count,
                          global uint* restrict hitCounts) {
    const size_t i = itemIndex();
    if (i < count)
        hitCounts[i] = tracks[order[i]].hitCount;
}

kernel void gatherTracks(global const FoundTrack* restrict tracks, global const uint* restrict hits,
                         global const uint* restrict order, global const uint* restrict firstHits, uint count,
                         global FoundTrack* restrict orderedTracks, global uint* restrict orderedHits,
                         global uint* restrict owners) {
    const uint number = itemIndex();
    if (number >= count)
        return;
    FoundTrack track = tracks[order[number]];
    hits += track.firstHit;
    track.firstHit = firstHits[number];
    orderedTracks[number] = track;
    for (uint i = 0; i < track.hitCount; ++i) {
        orderedHits[track.firstHit + i] = hits[i];
        owners[hits[i]] = number;
    }
}
