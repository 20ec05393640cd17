// Whose a track is. It is any list of distinct hits, and only those that the truth labels count.
#pragma once

#include "kernels/stages/tracks/found_track.h"
#include "kernels/stages/truth/owners.h"

SHARED_BEGIN

#define LEAST_KNOWN_HITS 3u

/// As in MatchRule.
enum MajorityRule { HalfOfBoth, MostOfBoth, MostOfTrack };

/// In the order of their names, which makes them the codes of a text column.
enum TrackKind { DuplicateTrack, FakeTrack, MatchedTrack, UnknownTrack, TrackKindCount };

typedef struct TrackVerdict {
    uint kind;       ///< a TrackKind
    uint particle;   ///< that it matches; for a fake or unknown one, that has most of its hits, or NOBODY
    uint sharedHits; ///< with that particle
    uint labelledHits;
} TrackVerdict;
SHARED_SIZE(TrackVerdict, 16);

/// The tracks that match one particle.
typedef struct ParticleMatches {
    uint tracks;
    uint sharedHits; ///< the most that one of them has
    uint bestTrack;  ///< the first that has so many, or NO_TRACK
} ParticleMatches;
SHARED_SIZE(ParticleMatches, 12);

/// One track, with the truth of its batch.
typedef struct LabelledTrack {
    GLOBAL const uint* hits;
    uint hitCount;
    uint labelledHits;
    GLOBAL const uint* owners;
    GLOBAL const uint* ownerLists;
    GLOBAL const uint* hitsOfParticles;
} LabelledTrack;

/// The hits that a track has of one particle.
typedef struct Share {
    uint particle;
    uint hits;
} Share;

SHARED LabelledTrack labelledTrack(uint track, GLOBAL const uint* starts, GLOBAL const uint* hits,
                                   GLOBAL const uint* owners, GLOBAL const uint* ownerLists,
                                   GLOBAL const uint* hitsOfParticles) {
    LabelledTrack labelled = {hits + starts[track], starts[track + 1] - starts[track], 0, owners, ownerLists,
                              hitsOfParticles};
    for (uint i = 0; i < labelled.hitCount; ++i)
        labelled.labelledHits += owners[labelled.hits[i]] != UNLABELLED ? 1 : 0;
    return labelled;
}

/// The lowest owner of a track's hit from `least` up, or NOBODY.
SHARED uint ownerOnTrack(LabelledTrack track, uint hit, uint least) {
    const uint owners = track.owners[track.hits[hit]];
    return owners == UNLABELLED ? NOBODY : firstOwnerFrom(least, owners, track.ownerLists);
}

/// The track's lowest particle from `least` up, or NOBODY. Going through them in this way takes no memory.
SHARED Share shareFrom(uint least, LabelledTrack track) {
    Share share = {NOBODY, 0};
    for (uint i = 0; i < track.hitCount; ++i) {
        const uint owner = ownerOnTrack(track, i, least);
        if (owner < share.particle) {
            share.particle = owner;
            share.hits = 0;
        }
        share.hits += owner == share.particle ? 1 : 0;
    }
    return share;
}

SHARED bool isMajority(uint rule, Share share, LabelledTrack track) {
    const ulong common = share.hits, ofTrack = track.labelledHits, ofParticle = track.hitsOfParticles[share.particle];
    if (rule == MostOfTrack)
        return 10 * common > 7 * ofTrack;
    const ulong larger = ofTrack > ofParticle ? ofTrack : ofParticle;
    return rule == HalfOfBoth ? 2 * common >= larger : 2 * common > larger;
}

SHARED bool isMatch(uint rule, Share share, LabelledTrack track) {
    return track.labelledHits >= LEAST_KNOWN_HITS && isMajority(rule, share, track);
}

/// A track can match several particles. It is named after one whose best track it is, if there is one, and then after
/// the one with most of its hits.
SHARED TrackVerdict verdictOn(uint number, LabelledTrack track, uint rule, GLOBAL const ParticleMatches* matches) {
    TrackVerdict verdict = {track.labelledHits < LEAST_KNOWN_HITS ? UnknownTrack : FakeTrack, NOBODY, 0,
                            track.labelledHits};
    uint bestRank = 0;
    for (Share share = shareFrom(0, track); share.particle != NOBODY; share = shareFrom(share.particle + 1, track)) {
        const uint rank = !isMatch(rule, share, track) ? 0 : matches[share.particle].bestTrack == number ? 2 : 1;
        if (rank < bestRank || (rank == bestRank && share.hits <= verdict.sharedHits))
            continue;
        bestRank = rank;
        verdict.particle = share.particle;
        verdict.sharedHits = share.hits;
    }
    if (bestRank > 0)
        verdict.kind = bestRank == 2 ? MatchedTrack : DuplicateTrack;
    return verdict;
}

SHARED float purityOf(TrackVerdict verdict) {
    return verdict.labelledHits == 0 ? NAN : (float)verdict.sharedHits / (float)verdict.labelledHits;
}

SHARED bool namesItsParticle(TrackVerdict verdict) {
    return verdict.kind == MatchedTrack || verdict.kind == DuplicateTrack;
}

SHARED_END
