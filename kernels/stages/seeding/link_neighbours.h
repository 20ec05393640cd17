// How the links kernels walk the hits around one hit, and which of two pairs it prefers.
#pragma once

#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/seeding/link_search.h"

/// Where a hit's candidates on one side may be.
typedef struct Side {
    LinkWindow window;
    global const uint* cellStarts;
    uint hitCount; ///< in the window's cells, candidates or not
} Side;

SHARED Side sideOf(const LinkSearch* search, LinkCentre centre, uint segment, global const LayerBins* layerBins,
                   global const float* edges, global const uint* cellStarts) {
    Side side = {linkWindow(search->cuts, centre, layerBins[segment % search->layerCount], search->phi, edges),
                 cellStarts + segment * search->cellCount, 0};
    for (uint run = 0; run < side.window.runCount; ++run) {
        const LinkRun rows = linkRun(side.window, side.cellStarts, run);
        side.hitCount += rows.end - rows.first;
    }
    return side;
}

/// How far a walk through a side's runs has come. It starts as zeros.
typedef struct Walk {
    uint nextRun;
    uint endPlace;
    uint endHit;
} Walk;

/// The side's hit at a place below its `hitCount`. One walk's places must not fall.
SHARED uint hitAt(Side side, Walk* walk, uint place) {
    while (place >= walk->endPlace) {
        const LinkRun rows = linkRun(side.window, side.cellStarts, walk->nextRun++);
        walk->endPlace += rows.end - rows.first;
        walk->endHit = rows.end;
    }
    return walk->endHit - (walk->endPlace - place);
}

SHARED LinkVector positionOf(const LinkSearch* search, global const uint* words, uint hit) {
    const LinkVector at = {as_float(words[search->x + hit]) - search->beam.x,
                           as_float(words[search->y + hit]) - search->beam.y, as_float(words[search->z + hit])};
    return at;
}

SHARED uint countCandidates(const LinkSearch* search, global const uint* words, LinkCentre centre, Side side) {
    uint count = 0;
    for (uint run = 0; run < side.window.runCount; ++run) {
        const LinkRun rows = linkRun(side.window, side.cellStarts, run);
        for (uint hit = rows.first; hit < rows.end; ++hit)
            count += isLinkCandidate(search->cuts, centre, positionOf(search, words, hit));
    }
    return count;
}

SHARED ulong idOf(const LinkSearch* search, global const uint* words, uint hit) {
    return hitId(words, search->ids, hit);
}

SHARED bool winsTie(const LinkSearch* search, global const uint* words, uint below, uint above, LinkChoice best) {
    return best.below == NO_LINK ||
           (below == best.below ? idOf(search, words, above) < idOf(search, words, best.above)
                                : idOf(search, words, below) < idOf(search, words, best.below));
}

/// The outcome does not depend on the order in which pairs are offered.
SHARED void offerPair(const LinkSearch* search, global const uint* words, uint below, uint above, float kink,
                      LinkChoice* best) {
    if (kink < best->kink || (kink == best->kink && winsTie(search, words, below, above, *best))) {
        best->below = below;
        best->above = above;
        best->kink = kink;
    }
}
