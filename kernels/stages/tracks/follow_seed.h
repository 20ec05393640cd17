// Follows one seed into a candidate track.
//
// The way out takes the best hit in each layer. The way in starts afresh from the outermost hit, so that it comes to
// the crowded inner layers with sharp errors. It searches those again, and where a choice is close it tries both.
#pragma once

#include "kernels/stages/seeding/seed.h"
#include "kernels/stages/tracks/first_guess.h"
#include "kernels/stages/tracks/follow_branch.h"

SHARED_BEGIN

/// The hits that fix a helix.
#define HITS_IN_SEED 3u
/// The way in searches again for this many of the innermost hits, as long as those of a seed remain.
#define HITS_SOUGHT_AGAIN 2u
/// A chain gives its first guess from no more hits than this, since a longer one may have changed tracks.
#define LONGEST_GUESS 12u
/// The hits that the way in adds are hoped to raise the quality by this much, and by this share of the way out's. With
/// 3 and no share, TrackML's scores begin to fall.
#define HOPED_GAIN 4.0f
#define HOPED_SHARE 0.25f
/// A track of so many layers is seldom a chance line-up, and is also hoped to fill its holes, which a seed on discs
/// often skips.
#define LAYERS_TO_FILL_HOLES 6u
/// A track that promises this goes in, however much is asked of it.
#define ENOUGH_HOPE 12.0f

/// What became of a seed.
enum SeedOutcome { BecameCandidate, Abandoned, TooFewLayers, TooPoor, NeedsRoom };

typedef struct FollowedSeed {
    enum SeedOutcome outcome;
    TrackSoFar track; ///< from the last leg that it got to
} FollowedSeed;

/// At a leg's first known hit.
SHARED Branch firstBranch(const Follower* follower, TrackPoint guess, Leg leg) {
    GLOBAL const TrackHit* hit = follower->event.hits + follower->trackHits[0];
    float sigmas[TrackParameterCount];
    widenErrors(guess, hit, follower->event.hits + follower->trackHits[leg.knownCount - 1], follower->tracker.field,
                sigmas);
    guess.x = hit->x;
    guess.y = hit->y;
    guess.z = hit->z;
    const Branch branch = {.state = stateWithErrors(guess, sigmas),
                           .track = {.atLastHit = guess, .quality = qualityAtStart(sigmas)},
                           .navigator = navigatorFor(follower->tracker, guess, leg.way),
                           .layer = hit->layer,
                           .coverage = InsideLayer,
                           .choice = {follower->trackHits[0], 0.0f},
                           .isLone = leg.loneKnown & 1};
    return branch;
}

/// Ends a branch, and keeps it if it is the leg's best so far.
SHARED void endBranch(const Follower* follower, Branch* branch, Leg leg, enum FollowEnd end, FollowedSeed* best) {
    TrackSoFar* track = &branch->track;
    if (end <= LostInField && leg.way == INWARD) {
        track->quality += gainAtBeam(&branch->state, follower->rules.beamSpot, follower->event.count) - track->missed;
        track->missed = 0.0f;
    }
    FollowStep step = stepAt(branch, leg, Ended);
    step.end = end;
    recordStep(follower->record, &step);
    if (end == OutOfRoom)
        best->outcome = NeedsRoom;
    if (end > LostInField || best->outcome == NeedsRoom || !(track->quality > best->track.quality))
        return;
    best->outcome = BecameCandidate;
    best->track = *track;
    for (uint i = 0; i < track->hitCount; ++i)
        follower->trackHits[i] = follower->branchHits[track->hitCount - 1 - i];
}

/// Depth first, so that a fork finds the hits before it still in the list. Forks come only after the known hits, which
/// the first branch to end overwrites. A turn has at most one search and one update, so work-items stay in step.
SHARED FollowedSeed followLeg(const Follower* follower, TrackPoint guess, Leg leg) {
    FollowedSeed best = {.outcome = Abandoned, .track = {.quality = -INFINITY}};
    Branch forks[MOST_BRANCHES];
    uint waiting = 0;
    uint forksLeft = leg.way == INWARD ? follower->rules.branches : 0;
    Branch branch = firstBranch(follower, guess, leg);
    FollowStep step = stepAt(&branch, leg, TookKnownHit);
    for (;;) {
        const enum FollowEnd end = takeChoice(follower, &branch, leg, &step);
        if (end != StillGoing) {
            endBranch(follower, &branch, leg, end, &best);
            if (waiting == 0)
                return best;
            branch = forks[--waiting];
            step = stepAt(&branch, leg, Resumed);
            recordStep(follower->record, &step);
            step.action = TookNoHit;
            continue;
        }
        step = stepAt(&branch, leg, TookKnownHit);
        if (branch.choice.hit != NO_HIT)
            continue;
        const HitChoice runnerUp = chooseInLayer(follower, &branch, leg, &step);
        if (forksLeft > 0 && runnerUp.gain > branch.choice.gain - follower->rules.branchMargin) {
            --forksLeft;
            forks[waiting] = branch;
            forks[waiting++].choice = runnerUp;
        }
    }
}

/// `nextInChain` is read only for a chain of links that is longer than a triplet.
SHARED TrackPoint guessFromSeed(const Follower* follower, Seed seed, GLOBAL const uint* nextInChain) {
    uint middle = seed.middle;
    uint last = seed.top;
    for (uint length = HITS_IN_SEED; length < min(seed.length, LONGEST_GUESS); ++length) {
        last = nextInChain[last];
        middle = length % 2 == 0 ? nextInChain[middle] : middle;
    }
    GLOBAL const TrackHit* hits = follower->event.hits;
    return helixThrough(hits + seed.bottom, hits + middle, hits + last, follower->tracker.field,
                        follower->rules.assumedQOverPt);
}

/// Links run up the layers, which in half of a detector of discs is against the flight. Such a chain starts at its end.
SHARED Seed inOrderOfFlight(Seed seed, GLOBAL const TrackHit* hits, GLOBAL const uint* nextInChain) {
    Seed reversed = {seed.top, seed.middle, seed.bottom, HITS_IN_SEED, seed.weight, seed.pt, seed.d0};
    for (uint length = HITS_IN_SEED; length < seed.length; ++length) {
        reversed.top = reversed.middle;
        reversed.middle = reversed.bottom;
        reversed.bottom = nextInChain[reversed.bottom];
    }
    GLOBAL const TrackHit* first = hits + seed.bottom;
    GLOBAL const TrackHit* last = hits + reversed.bottom;
    return radiusOf(last->x, last->y) < radiusOf(first->x, first->y) ? reversed : seed;
}

/// Roughly the gainAtBeam that the way in will end with, from the helix through the seed in `trackHits`.
SHARED float expectedGainAtBeam(const Follower* follower, TrackPoint guess) {
    GLOBAL const TrackHit* hits = follower->event.hits;
    float wide[TrackParameterCount];
    widenErrors(guess, hits + follower->trackHits[0], hits + follower->trackHits[2], follower->tracker.field, wide);
    const float path = pathToClosest(guess, 0.0f, 0.0f);
    const float across = radiusOf(wide[TrackPhi], 0.5f * path * guess.bending * wide[TrackQOverPt]);
    const float sigmas[TrackParameterCount] = {path * across / WIDENING, path * wide[TrackCotTheta] / WIDENING};
    const TrackState atBeam = stateWithErrors(alongHelix(guess, path, arcOf(path * curvatureAt(guess))), sigmas);
    return gainAtBeam(&atBeam, follower->rules.beamSpot, follower->event.count);
}

/// After the way in, but for the gain at the beam.
SHARED float hopedQualityOf(TrackSoFar outward, float holeCost) {
    const uint holesToFill = outward.layerCount >= LAYERS_TO_FILL_HOLES ? outward.holes : 0;
    return outward.quality + HOPED_GAIN + HOPED_SHARE * atLeast(outward.quality, 0.0f) +
           (float)holesToFill * (holeCost + HOPED_GAIN);
}

/// Unless it abandons the seed, it leaves the hits in `trackHits`, the outermost first. The quality of one that is
/// TooPoor is the most that it could hope for.
SHARED FollowedSeed followOutward(const Follower* follower, Seed seed, GLOBAL const uint* nextInChain) {
    seed = inOrderOfFlight(seed, follower->event.hits, nextInChain);
    follower->trackHits[0] = seed.bottom;
    follower->trackHits[1] = seed.middle;
    follower->trackHits[2] = seed.top;
    const Leg leg = {OUTWARD, HITS_IN_SEED, 0};
    const TrackPoint guess = guessFromSeed(follower, seed, nextInChain);
    const float atBeam = expectedGainAtBeam(follower, guess);
    FollowedSeed followed = followLeg(follower, guess, leg);
    if (followed.outcome != BecameCandidate)
        return followed;
    const float hope = hopedQualityOf(followed.track, follower->rules.holeCost) + atBeam;
    // The way in may yet find one more layer.
    if (followed.track.layerCount + 1 < follower->rules.minLayers) {
        followed.outcome = TooFewLayers;
    } else if (hope < atMost(follower->rules.minQuality, ENOUGH_HOPE)) {
        followed.outcome = TooPoor;
        followed.track.quality = hope;
    }
    return followed;
}

/// Goes on from followOutward, and leaves a candidate's hits in `trackHits`, in the order of flight.
SHARED FollowedSeed followInward(const Follower* follower, TrackSoFar outward) {
    const FollowRules* rules = &follower->rules;
    const Leg leg = {INWARD, min(outward.hitCount, max(HITS_IN_SEED, outward.hitCount - HITS_SOUGHT_AGAIN)),
                     outward.loneHits};
    FollowedSeed followed = followLeg(follower, outward.atLastHit, leg);
    // Particles decay and stop, so ending early costs no more than one hole.
    followed.track.quality -= atMost(outward.missed, rules->holeCost);
    if (followed.outcome == BecameCandidate && followed.track.layerCount < rules->minLayers)
        followed.outcome = TooFewLayers;
    if (followed.outcome == BecameCandidate && followed.track.quality < rules->minQuality)
        followed.outcome = TooPoor;
    return followed;
}

SHARED_END
