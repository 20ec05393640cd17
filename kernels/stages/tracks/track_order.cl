// Puts the tracks, which atomics have listed in any order, into a fixed one. One work-item takes one track.
#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/tracks/found_track.h"

// By event, pass, and the 32 bits from `firstBit` of the first hit's id. `order` is null for the lowest bits.
kernel void makeOrderKeys(global const FoundTrack* restrict tracks, global const uint* restrict hits,
                          global const uint* restrict order, uint count, uint passCount,
                          global const uint* restrict words, Planes ids, uint firstBit, global ulong* restrict keys) {
    const uint i = itemIndex();
    if (i >= count)
        return;
    global const FoundTrack* track = tracks + (firstBit > 0 ? order[i] : i);
    const ulong id = hitId(words, ids, hits[track->firstHit]);
    keys[i] = upsample(track->event * passCount + track->pass, (uint)(id >> firstBit));
}

// `eventTracks` may be null.
kernel void listHitCounts(global const FoundTrack* restrict tracks, global const uint* restrict order, uint count,
                          global uint* restrict hitCounts, global uint* restrict eventTracks) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    hitCounts[i] = tracks[order[i]].hitCount;
    if (eventTracks)
        atomic_inc(eventTracks + tracks[i].event);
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
