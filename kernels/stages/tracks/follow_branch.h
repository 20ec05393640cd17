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
} Leg;

typedef struct TrackSoFar {
    TrackPoint atLastHit;
    float quality;
    float missed; ///< the cost of the misses since the last hit
    uint hitCount;
    uint layerCount;
    uint holes;
    uint holesInRow; ///< since the last hit, and not among `holes`
} TrackSoFar;
SHARED_SIZE(TrackSoFar, 56);

typedef struct Branch {
    TrackState state;
    TrackSoFar track;
    Navigator navigator;
    uint knownTaken;
    uint layer;             ///< that it is at
    enum Coverage coverage; ///< there
    HitChoice choice;       ///< that it is about to take there
} Branch;

SHARED bool expectsHit(const Branch* branch, Leg leg) {
    return branch->knownTaken < leg.knownCount;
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
                             .search = {{NO_HIT, 0.0f}, {NO_HIT, -INFINITY}, 0, NO_HIT, INFINITY},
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
    branch->choice = hitChoiceOf(isGoal ? known : NO_HIT, 0.0f);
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

/// Makes the best choice in a layer that the branch has no known hit in, and returns the next best.
SHARED HitChoice chooseInLayer(const Follower* follower, Branch* branch, Leg leg, FollowStep* step) {
    GLOBAL const TrackLayer* layer = follower->tracker.layers + branch->layer;
    const FollowRules* rules = &follower->rules;
    if (!layer->isSensitive || hasGivenUp(follower, branch, leg)) {
        const TrackPoint point = branch->state.point;
        const float along = layer->isDisc ? radiusOf(point.x, point.y) : point.z;
        branch->coverage = along > layer->from && along < layer->to ? AtLayerEdge : OutsideLayer;
        step->action = CrossedMaterial;
        return step->search.runnerUp;
    }
    step->action = TookNoHit;
    step->window =
        searchWindowAt(&branch->state, layer, follower->event.census + branch->layer, -rules->holeCost, rules);
    branch->coverage = coverageAt(layer, step->window);
    const float cost =
        branch->coverage == InsideLayer ? rules->holeCost : (branch->coverage == AtLayerEdge ? rules->edgeCost : 0.0f);
    branch->choice.gain = -cost;
    if (!expectsHit(branch, leg)) {
        const TakenHits none = {follower->branchHits, 0};
        step->search = searchLayer(&branch->state, &follower->event, branch->layer, layer->isDisc, step->window, none,
                                   -cost, rules);
        branch->choice = step->search.best;
    }
    return step->search.runnerUp;
}

/// Lists a hit among those of its layer, which start at `first`, so that they stand as the branch meets them.
SHARED void listHit(const Follower* follower, Branch* branch, Leg leg, uint first, uint row) {
    GLOBAL const TrackHit* hits = follower->event.hits;
    const float sense = hits[row].isOnDisc ? leg.way * branch->state.point.cotTheta : leg.way;
    uint place = branch->track.hitCount++;
    for (; place > first && sense * (hits[follower->branchHits[place - 1]].depth - hits[row].depth) > 0.0f; --place)
        follower->branchHits[place] = follower->branchHits[place - 1];
    follower->branchHits[place] = row;
}

/// The best further hit in a layer whose hits so far start at `first`, if it is worth its cost.
SHARED HitChoice findOverlap(const Follower* follower, const Branch* branch, uint first, FollowStep* step) {
    GLOBAL const TrackLayer* layer = follower->tracker.layers + branch->layer;
    const FollowRules* rules = &follower->rules;
    const TakenHits taken = {follower->branchHits + first, branch->track.hitCount - first};
    step->window =
        searchWindowAt(&branch->state, layer, follower->event.census + branch->layer, rules->overlapCost, rules);
    step->search = searchLayer(&branch->state, &follower->event, branch->layer, layer->isDisc, step->window, taken,
                               rules->overlapCost, rules);
    return hitChoiceOf(step->search.best.hit, step->search.best.gain - rules->overlapCost);
}

/// Takes the chosen hit. Inward, where the track is best known, it takes those of overlapping sensors too.
SHARED enum FollowEnd takeHits(const Follower* follower, Branch* branch, Leg leg, FollowStep* step) {
    const FollowRules* rules = &follower->rules;
    TrackSoFar* track = &branch->track;
    track->quality -= track->missed;
    track->holes += track->holesInRow;
    track->missed = 0.0f;
    track->holesInRow = 0;
    ++track->layerCount;
    step->action = expectsHit(branch, leg) ? TookKnownHit : TookHit;
    const uint first = track->hitCount;
    const uint most = leg.way == INWARD ? rules->hitsPerLayer : 1;
    for (HitChoice choice = branch->choice; choice.hit != NO_HIT;) {
        GLOBAL const TrackHit* hit = follower->event.hits + choice.hit;
        const HitResidual residual = residualOf(&branch->state, hit);
        const bool isKnown = step->action == TookKnownHit;
        track->quality += isKnown ? gainOfHit(residual, hit->density, rules->tails) : choice.gain;
        step->hit = choice.hit;
        step->chi2 = residual.chi2;
        step->quality = track->quality;
        recordStep(follower->record, step);
        if (!(residual.chi2 < KNOWN_HIT_LENIENCE * rules->maxChi2))
            return OffItsOwnHits;
        if (track->hitCount == follower->room)
            return OutOfRoom;
        updateState(&branch->state, residual);
        listHit(follower, branch, leg, first, choice.hit);
        branch->knownTaken += isKnown;
        if (track->hitCount - first == most)
            break;
        *step = stepAt(branch, leg, TookOverlap);
        choice = findOverlap(follower, branch, first, step);
    }
    track->atLastHit = branch->state.point;
    return StillGoing;
}

/// Takes the branch's choice in its layer, and goes through the material there.
SHARED enum FollowEnd crossLayer(const Follower* follower, Branch* branch, Leg leg, FollowStep* step) {
    GLOBAL const TrackLayer* layer = follower->tracker.layers + branch->layer;
    passLayer(&branch->navigator, layer);
    if (branch->choice.hit != NO_HIT) {
        const enum FollowEnd end = takeHits(follower, branch, leg, step);
        if (end != StillGoing)
            return end;
    } else {
        branch->track.missed -= branch->choice.gain;
        branch->track.holesInRow += branch->coverage == InsideLayer;
        step->coverage = branch->coverage;
        step->quality = branch->track.quality - branch->track.missed;
        recordStep(follower->record, step);
        if (branch->coverage == OutsideLayer)
            return StillGoing;
    }
    crossMaterial(&branch->state, follower->rules.material, layer, leg.way, branch->state.point.qOverPt);
    return StillGoing;
}

SHARED_END
