// Looks in one layer for the hits that suit a state best.
#pragma once

#include "kernels/base/core/binning.h"
#include "kernels/stages/tracks/layer_census.h"
#include "kernels/stages/tracks/quality.h"

SHARED_BEGIN

/// The hits that a pass may use in one event, in their grid.
typedef struct EventHits {
    GLOBAL const TrackHit* hits;      ///< of the whole batch
    GLOBAL const uint* cellStarts;    ///< from the event's first cell on
    GLOBAL const LayerCensus* census; ///< from its first layer on
    GLOBAL const LayerBins* layerBins;
    Bins phiBins;
    uint count;
} EventHits;

/// The part of a layer in which hits can pass the cut on χ², and be worth taking.
typedef struct SearchWindow {
    float phi;
    float halfPhi;
    float along;
    float halfAlong;
    float r;
} SearchWindow;

/// A window allows for this much more gain than it reckons with, since it ignores correlations, and takes the density
/// at its middle.
#define SPARE_GAIN 1.0f

/// The σ of a hit's residual in a coordinate that is `byOffset` × the offset + `byZ` × z.
SHARED float sigmaOnLayer(const TrackState* state, float byOffset, float byZ, float hitVariance) {
    const PlaneCovariance track = predictedCovariance(state, 0.0f);
    const float variance = byOffset * (byOffset * track.offset + 2.0f * byZ * track.cross) + byZ * byZ * track.z;
    return sqrt(atLeast(variance, 0.0f) + hitVariance);
}

/// The state's errors are projected along the track onto the layer, and the track's own slant through the layer's depth
/// is added. The vaguer a track, the nearer a hit must be to gain `leastGain`, so a window holds few hits at any
/// density.
SHARED SearchWindow searchWindowAt(const TrackState* state, GLOBAL const TrackLayer* layer,
                                   GLOBAL const LayerCensus* census, float leastGain, const FollowRules* rules) {
    const TrackPoint point = state->point;
    const bool isDisc = layer->isDisc;
    const float r = atLeast(sqrt(squared(point.x) + squared(point.y)), 1e-3f);
    const float perR = 1.0f / r;
    const float outward = -aheadOf(point, 0.0f, 0.0f) * perR; // with the next, the direction of flight
    const float around = leftOf(point, 0.0f, 0.0f) * perR;
    const float pathPerDepth = 1.0f / (isDisc ? point.cotTheta : atLeast(outward, 0.1f));
    const float depthPath = (layer->halfDepth + fabs((isDisc ? point.z : r) - layer->position)) * fabs(pathPerDepth);

    const float sigmaAround = sigmaOnLayer(state, isDisc ? outward : pathPerDepth,
                                           isDisc ? -around * pathPerDepth : 0.0f, as_float(census->varianceAround));
    const float sigmaAlong = sigmaOnLayer(state, isDisc ? around : point.cotTheta * around * pathPerDepth,
                                          isDisc ? outward * pathPerDepth : 1.0f, as_float(census->varianceAlong));
    const float density = densityAt(census, layer, isDisc ? r : point.z, r);
    const float worthwhile = chi2AtGain(leastGain - SPARE_GAIN, sigmaAround * sigmaAlong, density, rules->tails);
    const float sigmas = sqrt(atMost(atLeast(worthwhile, 0.0f), rules->maxChi2));
    const float halfAround = sigmas * sigmaAround + depthPath * fabs(around);
    const float halfAlong = sigmas * sigmaAlong + depthPath * fabs(isDisc ? outward : point.cotTheta);
    const SearchWindow window = {azimuthOf(point.x, point.y), atMost(halfAround, rules->widestWindow) * perR,
                                 isDisc ? r : point.z, atMost(halfAlong, rules->widestWindow), r};
    return window;
}

/// The short way round.
SHARED float angleBetween(float phi, float other) {
    const float apart = fabs(phi - other);
    return atMost(apart, TWO_PI_FLOAT - apart);
}

/// Whether a track should leave a hit where it crosses a layer.
enum Coverage { OutsideLayer, AtLayerEdge, InsideLayer };

SHARED enum Coverage coverageAt(GLOBAL const TrackLayer* layer, SearchWindow window) {
    const float fromSide = (layer->phiHalfWidth - angleBetween(window.phi, layer->phiMiddle)) * window.r;
    if (!(window.along > layer->from && window.along < layer->to && fromSide > 0.0f))
        return OutsideLayer;
    const float fromEnd = atMost(window.along - layer->activeFrom, layer->activeTo - window.along);
    const bool isSure = fromEnd > 0.5f * window.halfAlong + 1.0f && fromSide > 0.5f * window.halfPhi * window.r + 1.0f;
    return isSure ? InsideLayer : AtLayerEdge;
}

/// The bins from `first` to `last`, both included.
typedef struct BinSpan {
    int first;
    int last;
} BinSpan;

/// Those that can hold values within `halfWidth` of `middle`, counted on past either end.
SHARED BinSpan binsAround(Bins bins, float middle, float halfWidth) {
    const float place = (middle - bins.low) * bins.scale;
    const float reach = halfWidth * bins.scale + bins.margin + 1e-6f * (float)bins.count;
    const float limit = 2.0f * (float)bins.count;
    const BinSpan span = {(int)floor(atMost(atLeast(place - reach, -limit), limit)),
                          (int)floor(atLeast(atMost(place + reach, limit), -limit))};
    return span;
}

/// The cells under a window: some bins along the layer, and in each the same φ bins, which may wrap round.
typedef struct WindowCells {
    BinSpan along;
    int firstPhi;
    int endPhi; ///< past the number of φ bins if they wrap
} WindowCells;

SHARED WindowCells cellsUnder(SearchWindow window, LayerBins layerBins, Bins phiBins, uint isDisc) {
    const int lastBin = (int)layerBins.bins.count - 1;
    const int phiCount = (int)phiBins.count;
    WindowCells cells = {{0, lastBin}, 0, phiCount};
    if (layerBins.alongR == isDisc && layerBins.bins.scale > 0.0f) {
        const BinSpan along = binsAround(layerBins.bins, window.along, window.halfAlong);
        cells.along.first = min(max(along.first, 0), lastBin);
        cells.along.last = min(max(along.last, 0), lastBin);
    }
    const BinSpan phi = binsAround(phiBins, window.phi, window.halfPhi);
    if (phi.last - phi.first + 1 < phiCount) {
        cells.firstPhi = phi.first < 0 ? phi.first + phiCount : phi.first;
        cells.endPhi = cells.firstPhi + phi.last - phi.first + 1;
    }
    return cells;
}

/// A hit to take, or NO_HIT to go on without one, and what that adds to the quality.
typedef struct HitChoice {
    uint hit;
    float gain;
} HitChoice;

SHARED HitChoice hitChoiceOf(uint hit, float gain) {
    const HitChoice choice = {hit, gain};
    return choice;
}

/// Field by field, since a choice between whole structs would keep them out of registers.
SHARED HitChoice eitherChoice(bool isFirst, HitChoice first, HitChoice second) {
    return hitChoiceOf(isFirst ? first.hit : second.hit, isFirst ? first.gain : second.gain);
}

typedef struct SearchResult {
    HitChoice best;
    HitChoice runnerUp;
    uint inWindow;
    uint passed;  ///< the cut on χ²
    uint nearest; ///< with the next, the hit in the window that has the least χ², whether or not it passed
    float nearestChi2;
} SearchResult;

/// Ids break ties, since rows depend on the grid.
SHARED bool beats(GLOBAL const TrackHit* hits, HitChoice one, HitChoice other) {
    return one.gain > other.gain ||
           (one.gain == other.gain && other.hit != NO_HIT && hits[one.hit].id < hits[other.hit].id);
}

/// The hits that a track has in the layer at hand. Another must lie at its own depth, and so on another sensor.
typedef struct TakenHits {
    GLOBAL const uint* rows;
    uint count;
} TakenHits;

SHARED bool sharesSensor(GLOBAL const TrackHit* hits, uint row, TakenHits taken, float overlapDepth) {
    bool shares = false;
    for (uint i = 0; i < taken.count; ++i)
        shares |= fabs(hits[row].depth - hits[taken.rows[i]].depth) <= overlapDepth;
    return shares;
}

SHARED void tryHit(SearchResult* result, const TrackState* state, GLOBAL const TrackHit* hits, uint row,
                   const FollowRules* rules) {
    const HitResidual residual = residualOf(state, hits + row);
    ++result->inWindow;
    if (residual.chi2 < result->nearestChi2) {
        result->nearest = row;
        result->nearestChi2 = residual.chi2;
    }
    if (!(residual.chi2 < rules->maxChi2))
        return;
    ++result->passed;
    const HitChoice choice = {row, gainOfHit(residual, hits[row].density, rules->tails)};
    const bool isBest = beats(hits, choice, result->best);
    const HitChoice loser = eitherChoice(isBest, result->best, choice);
    result->best = eitherChoice(isBest, choice, result->best);
    result->runnerUp = eitherChoice(isBest || beats(hits, loser, result->runnerUp), loser, result->runnerUp);
}

/// The two best choices in a window. Going without a hit is one of them unless two hits beat its gain.
SHARED SearchResult searchLayer(const TrackState* state, const EventHits* event, uint layer, uint isDisc,
                                SearchWindow window, TakenHits taken, float gainWithout, const FollowRules* rules) {
    SearchResult result = {{NO_HIT, gainWithout}, {NO_HIT, -INFINITY}, 0, 0, NO_HIT, INFINITY};
    const LayerBins layerBins = event->layerBins[layer];
    const WindowCells cells = cellsUnder(window, layerBins, event->phiBins, isDisc);
    const int phiCount = (int)event->phiBins.count;
    for (int bin = cells.along.first; bin <= cells.along.last; ++bin) {
        GLOBAL const uint* starts = event->cellStarts + ((ulong)layer * layerBins.bins.count + bin) * phiCount;
        const uint seam = starts[min(cells.endPhi, phiCount)];
        const uint end = seam + (cells.endPhi > phiCount ? starts[cells.endPhi - phiCount] - starts[0] : 0);
        for (uint i = starts[cells.firstPhi]; i < end; ++i) {
            const uint row = i < seam ? i : starts[0] + (i - seam);
            GLOBAL const TrackHit* hit = event->hits + row;
            const bool isInWindow = (fabs(hit->along - window.along) <= window.halfAlong) &
                                    (angleBetween(hit->phi, window.phi) <= window.halfPhi);
            if (isInWindow && !sharesSensor(event->hits, row, taken, rules->overlapDepth))
                tryHit(&result, state, event->hits, row, rules);
        }
    }
    return result;
}

SHARED_END
