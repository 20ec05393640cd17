// In each kernel, one work-item takes one track.
#include "kernels/base/core/binning.h"
#include "kernels/base/table/cells.h"
#include "kernels/stages/track_truth/track_match.h"

#define TRACK_PARAMETERS                                                                                               \
    uint trackCount, global const uint *starts, global const uint *hits, global const uint *owners,                    \
        global const uint *ownerLists, global const uint *hitsOfParticles
#define TRACK(number) labelledTrack(number, starts, hits, owners, ownerLists, hitsOfParticles)

// One more work-item writes the end of the last list.
kernel void listFoundTracks(global const FoundTrack* restrict tracks, uint trackCount, uint hitCount,
                            global uint* restrict starts) {
    const size_t i = itemIndex();
    if (i <= trackCount)
        starts[i] = i < trackCount ? tracks[i].firstHit : hitCount;
}

// `isScored` starts as 0 for each hit, so that one which is on several tracks counts once.
kernel void scoreTracks(TRACK_PARAMETERS, global const uint* eventStarts, uint eventCount, global const uint* weights,
                        global uint* isScored, global uint* scoredWeights) {
    const size_t i = itemIndex();
    if (i >= trackCount)
        return;
    const LabelledTrack track = TRACK(i);
    uint sum = 0;
    for (Share share = shareFrom(0, track); share.particle != NOBODY; share = shareFrom(share.particle + 1, track)) {
        if (!isMajority(MostOfBoth, share, track))
            continue;
        for (uint hit = 0; hit < track.hitCount; ++hit)
            if (ownerOnTrack(track, hit, share.particle) == share.particle &&
                atomic_xchg(isScored + track.hits[hit], 1) == 0)
                sum += weights[track.hits[hit]];
    }
    atomic_add(scoredWeights + findRun(eventStarts, eventCount, i), sum);
}

kernel void countMatches(TRACK_PARAMETERS, uint rule, global ParticleMatches* matches) {
    const size_t i = itemIndex();
    if (i >= trackCount)
        return;
    const LabelledTrack track = TRACK(i);
    for (Share share = shareFrom(0, track); share.particle != NOBODY; share = shareFrom(share.particle + 1, track)) {
        if (isMatch(rule, share, track)) {
            atomic_inc(&matches[share.particle].tracks);
            atomic_max(&matches[share.particle].sharedHits, share.hits);
        }
    }
}

kernel void findBestTracks(TRACK_PARAMETERS, uint rule, global ParticleMatches* matches) {
    const size_t i = itemIndex();
    if (i >= trackCount)
        return;
    const LabelledTrack track = TRACK(i);
    for (Share share = shareFrom(0, track); share.particle != NOBODY; share = shareFrom(share.particle + 1, track))
        if (isMatch(rule, share, track) && share.hits == matches[share.particle].sharedHits)
            atomic_min(&matches[share.particle].bestTrack, (uint)i);
}

kernel void judgeTracks(TRACK_PARAMETERS, uint rule, global const ParticleMatches* matches,
                        global TrackVerdict* verdicts, global uint* kindCounts) {
    const size_t i = itemIndex();
    if (i >= trackCount)
        return;
    const TrackVerdict verdict = verdictOn(i, TRACK(i), rule, matches);
    verdicts[i] = verdict;
    atomic_inc(kindCounts + verdict.kind);
}

// It writes the planes of `particle_id`, `purity` and `match`, from the word `first` on.
kernel void describeMatches(global const TrackVerdict* restrict verdicts, uint trackCount,
                            global const ulong* restrict particleIds, global uint* restrict table, ulong first,
                            ulong stride) {
    const size_t i = itemIndex();
    if (i >= trackCount)
        return;
    const TrackVerdict verdict = verdicts[i];
    const bool isNamed = namesItsParticle(verdict);
    global uint* cell = put(table + first + i, stride, isNamed ? particleIds[verdict.particle] : 0, true);
    cell = put(cell, stride, !isNamed, false); // missing
    cell = put(cell, stride, as_uint(purityOf(verdict)), false);
    put(cell, stride, verdict.kind, false);
}
