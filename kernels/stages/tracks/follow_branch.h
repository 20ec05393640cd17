// One branch of a track on its way, from layer to layer: where it goes next, and what taking a choice there does to it.
#pragma once

#include "kernels/stages/tracks/follow_step.h"
#include "kernels/stages/tracks/navigation.h"

SHARED_BEGIN

/// A known hit may fail the cut on χ² by this factor, since the quality will judge it.
#define KNOWN_HIT_LENIENCE 30.0f

/// What one seed is followed with.
typedef struct Follower {
    TrackerView tracker;
    EventHits event;
    FollowRules rules;
    GLOBAL uint* branchHits; ///< those of the branch at hand, as it meets them
    GLOBAL uint* trackHits;  ///< those known as a leg starts; as it ends, its best branch's, reversed
    uint room;               ///< in each of those lists
    FollowRecord* record;    ///< may be null
} Follower;

/// A run of the filter, outward or inward. It takes the known hits, and then searches the layers beyond them.
typedef struct Leg {
    float way;
    uint knownCount;
    uint loneKnown; ///< as `loneHits` of the leg before
} Leg;

typedef struct TrackSoFar {
    TrackPoint atLastHit;
    float quality;
    float missed; ///< the cost of the misses since the last hit
    uint hitCount;
    uint layerCount;
    uint holes;
    uint holesInRow; ///< since the last hit, and not among `holes`
    uint loneHits;   ///< a bit for each of the last 32 hits, the latest lowest: no other in its layer suited the track
} TrackSoFar;
SHARED_SIZE(TrackSoFar, 60);

typedef struct Branch {
    TrackState state;
    TrackSoFar track;
    Navigator navigator;
    uint knownTaken;
    uint layer;             ///< that it is at
    enum Coverage coverage; ///< there
    uint firstInLayer;      ///< the place among its hits of the first one there
    HitChoice choice;       ///< that it is about to take there
    uint isLone;            ///< whether no other hit there suits it
} Branch;

SHARED bool expectsHit(const Branch* branch, Leg leg) {
    return branch->knownTaken < leg.knownCount;
}

SHARED uint hitsInLayer(const Branch* branch) {
    return branch->track.hitCount - branch->firstInLayer;
}

SHARED bool knownHitIsLone(const Branch* branch, Leg leg) {
    return branch->knownTaken < 32 && (leg.loneKnown >> branch->knownTaken & 1) != 0;
}

SHARED bool hasGivenUp(const Follower* follower, const Branch* branch, Leg leg) {
    return !expectsHit(branch, leg) && branch->track.holesInRow > follower->rules.maxHoles;
}

/// Begins the record of a step.
SHARED FollowStep stepAt(const Branch* branch, Leg leg, enum FollowAction action) {
    const FollowStep step = {.action = action,
                             .way = leg.way,
                             .layer = branch->layer,
                             .state = branch->state,
                             .coverage = branch->coverage,
                             .search = {{NO_HIT, 0.0f}, {NO_HIT, -INFINITY}, 0, 0, NO_HIT, INFINITY},
                             .hit = NO_HIT,
                             .quality = branch->track.quality - branch->track.missed,
                             .end = StillGoing};
    return step;
}

/// Moves a branch to its next layer, or inward at last to its perigee. It chooses the known hit if one is there.
SHARED enum FollowEnd advance(const Follower* follower, Branch* branch, Leg leg) {
    GLOBAL const TrackLayer* layers = follower->tracker.layers;
    GLOBAL const TrackHit* hits = follower->event.hits;
    // Of a seed's hits in one layer, the first will do. The others come back as overlaps.
    while (expectsHit(branch, leg) &&
           hasPassed(branch->navigator, layers + hits[follower->trackHits[branch->knownTaken]].layer))
        ++branch->knownTaken;
    if (leg.way == OUTWARD && hasGivenUp(follower, branch, leg))
        return TooManyHoles;

    const TrackPoint point = branch->state.point;
    const uint known = expectsHit(branch, leg) ? follower->trackHits[branch->knownTaken] : NO_HIT;
    const bool hasGoal = known != NO_HIT || leg.way == INWARD;
    const uint goalLayer = known != NO_HIT ? hits[known].layer : NO_LAYER;
    const Destination goal = known != NO_HIT ? levelWith(hits + known, point) : destinationOf(ToClosest, 0.0f, 0.0f);
    const float pathToGoal = hasGoal ? pathTo(point, goal) : UNREACHABLE;
    const LayerAhead next =
        nextLayer(&branch->navigator, follower->tracker, point, leg.way, leg.way * pathToGoal, goalLayer);
    const bool isGoal = next.layer == NO_LAYER;
    branch->layer = isGoal ? goalLayer : next.layer;
    branch->firstInLayer = branch->track.hitCount;
    branch->choice = hitChoiceOf(isGoal ? known : NO_HIT, 0.0f);
    branch->isLone = knownHitIsLone(branch, leg);
    if (isGoal && !hasGoal)
        return NoLayerAhead;

    if (!propagate(&branch->state, follower->tracker.field, isGoal ? goal : surfaceOf(layers + next.layer),
                   isGoal ? pathToGoal : leg.way * next.distance))
        return known != NO_HIT ? OffItsOwnHits : (leg.way == INWARD ? MissedTheBeam : LostInField);
    if (branch->layer == NO_LAYER)
        return hasGivenUp(follower, branch, leg) ? TooManyHoles : NoLayerAhead;
    // A looper is followed to its widest point. The way in could not tell its later turns from the first.
    const bool hasTurnedBack = !hasGoal && aheadOf(branch->state.point, 0.0f, 0.0f) >= 0.0f;
    return hasTurnedBack ? NoLayerAhead : StillGoing;
}

/// Chooses the branch's first hit in its layer, or a further one that is worth its cost, or none. It returns the next
/// best choice of a first hit.
SHARED HitChoice chooseInLayer(const Follower* follower, Branch* branch, Leg leg, FollowStep* step) {
    GLOBAL const TrackLayer* layer = follower->tracker.layers + branch->layer;
    const FollowRules* rules = &follower->rules;
    const HitChoice noOther = {NO_HIT, -INFINITY};
    if (!layer->isSensitive || hasGivenUp(follower, branch, leg)) {
        const TrackPoint point = branch->state.point;
        const float along = layer->isDisc ? radiusOf(point.x, point.y) : point.z;
        branch->coverage = along > layer->from && along < layer->to ? AtLayerEdge : OutsideLayer;
        step->action = CrossedMaterial;
        return noOther;
    }
    const TakenHits taken = {follower->branchHits + branch->firstInLayer, leg.way == INWARD ? hitsInLayer(branch) : 0};
    const bool isFirst = taken.count == 0;
    step->action = TookNoHit;
    step->window = searchWindowAt(&branch->state, layer, follower->event.census + branch->layer,
                                  isFirst ? -rules->holeCost : rules->overlapCost, rules);
    branch->coverage = isFirst ? coverageAt(layer, step->window) : branch->coverage;
    const float missCost =
        branch->coverage == InsideLayer ? rules->holeCost : (branch->coverage == AtLayerEdge ? rules->edgeCost : 0.0f);
    branch->choice.gain = -missCost;
    if (isFirst && expectsHit(branch, leg))
        return noOther;
    step->search = searchLayer(&branch->state, &follower->event, branch->layer, layer->isDisc, step->window, taken,
                               isFirst ? -missCost : rules->overlapCost, rules);
    branch->choice = hitChoiceOf(step->search.best.hit, step->search.best.gain - (isFirst ? 0.0f : rules->overlapCost));
    branch->isLone = step->search.passed == 1;
    return eitherChoice(isFirst, step->search.runnerUp, noOther);
}

/// Lists a hit among those of its layer, so that they stand as the branch meets them.
SHARED void listHit(const Follower* follower, Branch* branch, Leg leg, uint row) {
    GLOBAL const TrackHit* hits = follower->event.hits;
    GLOBAL uint* listed = follower->branchHits;
    const float sense = hits[row].isOnDisc ? leg.way * branch->state.point.cotTheta : leg.way;
    uint place = branch->track.hitCount++;
    for (; place > branch->firstInLayer && sense * (hits[listed[place - 1]].depth - hits[row].depth) > 0.0f; --place)
        listed[place] = listed[place - 1];
    listed[place] = row;
}

SHARED enum FollowEnd takeChosenHit(const Follower* follower, Branch* branch, Leg leg, FollowStep* step) {
    const FollowRules* rules = &follower->rules;
    TrackSoFar* track = &branch->track;
    const bool isFirst = hitsInLayer(branch) == 0;
    const bool isKnown = isFirst && expectsHit(branch, leg);
    track->quality -= track->missed;
    track->holes += track->holesInRow;
    track->missed = 0.0f;
    track->holesInRow = 0;
    track->layerCount += isFirst;

    GLOBAL const TrackHit* hit = follower->event.hits + branch->choice.hit;
    const HitResidual residual = residualOf(&branch->state, hit);
    track->quality += isKnown ? gainOfHit(residual, hit->density, rules->tails) : branch->choice.gain;
    step->action = isKnown ? TookKnownHit : (isFirst ? TookHit : TookOverlap);
    step->hit = branch->choice.hit;
    step->chi2 = residual.chi2;
    step->quality = track->quality;
    recordStep(follower->record, step);
    if (!(residual.chi2 < KNOWN_HIT_LENIENCE * rules->maxChi2))
        return OffItsOwnHits;
    if (track->hitCount == follower->room)
        return OutOfRoom;
    updateState(&branch->state, residual);
    listHit(follower, branch, leg, branch->choice.hit);
    track->atLastHit = branch->state.point;
    track->loneHits = track->loneHits << 1 | branch->isLone;
    branch->knownTaken += isKnown;
    branch->choice.hit = NO_HIT;
    return StillGoing;
}

SHARED void takeMiss(const Follower* follower, Branch* branch, FollowStep* step) {
    branch->track.missed -= branch->choice.gain;
    branch->track.holesInRow += branch->coverage == InsideLayer;
    step->coverage = branch->coverage;
    step->quality = branch->track.quality - branch->track.missed;
    recordStep(follower->record, step);
}

/// Takes the branch's choice. It then goes through its layer's material and on to the next layer, unless it may find
/// the hit of an overlapping sensor. Those are sought inward, where the track is best known.
SHARED enum FollowEnd takeChoice(const Follower* follower, Branch* branch, Leg leg, FollowStep* step) {
    if (branch->choice.hit != NO_HIT) {
        const enum FollowEnd end = takeChosenHit(follower, branch, leg, step);
        if (end != StillGoing ||
            (leg.way == INWARD && !branch->isLone && hitsInLayer(branch) < follower->rules.hitsPerLayer))
            return end;
    } else if (hitsInLayer(branch) == 0) {
        takeMiss(follower, branch, step);
    }
    GLOBAL const TrackLayer* layer = follower->tracker.layers + branch->layer;
    passLayer(&branch->navigator, layer);
    if (hitsInLayer(branch) > 0 || branch->coverage != OutsideLayer)
        crossMaterial(&branch->state, follower->rules.material, layer, leg.way, branch->state.point.qOverPt);
    return advance(follower, branch, leg);
}

SHARED_END
