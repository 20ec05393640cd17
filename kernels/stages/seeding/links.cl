// Each hit chooses its straightest pair of neighbours. A hit with few pairs gets one work-item, and a crowded one gets
// a work-group.
#include "kernels/stages/seeding/link_neighbours.h"

SHARED void tryAllPairs(const LinkSearch* search, global const uint* words, LinkCentre centre, Side down, Side up,
                        LinkChoice* best) {
    Walk downWalk = {0, 0, 0};
    for (uint downPlace = 0; downPlace < down.hitCount; ++downPlace) {
        const uint below = hitAt(down, &downWalk, downPlace);
        const LinkVector from = positionOf(search, words, below);
        if (!isLinkCandidate(search->cuts, centre, from))
            continue;
        const LinkVector in = linkDirection(from, centre.at);
        Walk upWalk = {0, 0, 0};
        for (uint upPlace = 0; upPlace < up.hitCount; ++upPlace) {
            const uint above = hitAt(up, &upWalk, upPlace);
            const LinkVector to = positionOf(search, words, above);
            if (isLinkCandidate(search->cuts, centre, to))
                offerPair(search, words, below, above, kinkBetween(in, linkDirection(centre.at, to)), best);
        }
    }
}

// One work-item counts the candidates of one hit, from `firstHit` up to `endHit`. It also chooses for the hit, unless
// that would take over `mostSteps`: then it lists the hit in `crowded`, in no order.
kernel void chooseLinks(LinkSearch search, global const uint* restrict words, global const uint* restrict starts,
                        global const LayerBins* restrict layerBins, global const float* restrict edges,
                        global const uint* restrict cellStarts, global const uint* restrict alongR, uint firstHit,
                        uint endHit, uint mostSteps, global LinkChoice* restrict choices,
                        global uint* restrict isMiddle, global uint* restrict bottomPairs,
                        global uint* restrict topPairs, global uint* restrict crowded,
                        global uint* restrict crowdedCount) {
    const uint hit = firstHit + (uint)itemIndex();
    if (hit >= endHit)
        return;
    const uint segment = findRun(starts, search.segmentCount, hit);
    const uint layer = segment % search.layerCount;
    const uint gap = search.cuts.layerGap;
    LinkChoice best = {NO_LINK, NO_LINK, search.cuts.kink};
    if (layer < gap || layer + gap >= search.layerCount) {
        choices[hit] = best;
        isMiddle[hit] = bottomPairs[hit] = topPairs[hit] = 0;
        return;
    }
    const LinkCentre centre = linkCentre(positionOf(&search, words, hit), alongR[layer]);
    const Side down = sideOf(&search, centre, segment - gap, layerBins, edges, cellStarts);
    const Side up = sideOf(&search, centre, segment + gap, layerBins, edges, cellStarts);
    const uint belowCount = countCandidates(&search, words, centre, down);
    const uint aboveCount = countCandidates(&search, words, centre, up);
    isMiddle[hit] = 1;
    bottomPairs[hit] = belowCount;
    topPairs[hit] = aboveCount;
    if (belowCount > 0 && aboveCount > 0) {
        if ((ulong)belowCount * (up.hitCount + up.window.runCount) > mostSteps)
            crowded[atomic_inc(crowdedCount)] = hit;
        else
            tryAllPairs(&search, words, centre, down, up, &best);
    }
    choices[hit] = best;
}

/// Some hits above, and the directions to them. One that is no candidate has NaN, and so makes no pair.
typedef struct Aboves {
    local float* x;
    local float* y;
    local float* z;
    local uint* hits;
    uint count;
} Aboves;

SHARED void loadAboves(const LinkSearch* search, global const uint* words, LinkCentre centre, Side up, uint firstPlace,
                       Aboves aboves) {
    Walk walk = {0, 0, 0};
    for (uint i = get_local_id(0); i < aboves.count; i += get_local_size(0)) {
        const uint above = hitAt(up, &walk, firstPlace + i);
        const LinkVector to = positionOf(search, words, above);
        const LinkVector out = linkDirection(centre.at, to);
        aboves.x[i] = isLinkCandidate(search->cuts, centre, to) ? out.x : NAN;
        aboves.y[i] = out.y;
        aboves.z[i] = out.z;
        aboves.hits[i] = above;
    }
}

SHARED float squaredKinkTo(LinkVector in, Aboves aboves, uint i) {
    const LinkVector out = {aboves.x[i], aboves.y[i], aboves.z[i]};
    return squaredKink(in, out);
}

/// Nearly every hit below loses, which a loop without branches or roots shows.
SHARED void tryBelow(const LinkSearch* search, global const uint* words, uint below, LinkVector in, Aboves aboves,
                     LinkChoice* best) {
    uint least = UINT_MAX; // as bits, in which NaN is above every square
    for (uint i = 0; i < aboves.count; ++i)
        least = min(least, as_uint(squaredKinkTo(in, aboves, i)));
    if (!(sqrt(as_float(least)) <= best->kink))
        return;
    for (uint i = 0; i < aboves.count; ++i)
        offerPair(search, words, below, aboves.hits[i], sqrt(squaredKinkTo(in, aboves, i)), best);
}

SHARED void tryBelows(const LinkSearch* search, global const uint* words, LinkCentre centre, Side down, uint firstPlace,
                      uint endPlace, Aboves aboves, LinkChoice* best) {
    Walk walk = {0, 0, 0};
    for (uint place = firstPlace + get_local_id(0); place < endPlace; place += get_local_size(0)) {
        const uint below = hitAt(down, &walk, place);
        const LinkVector from = positionOf(search, words, below);
        if (isLinkCandidate(search->cuts, centre, from))
            tryBelow(search, words, below, linkDirection(from, centre.at), aboves, best);
    }
}

// One work-group chooses for one crowded hit. Its pairs are cut into square tiles, with `tileSide` hits of each side.
// A round tries `tilesPerRound` of them, and sets `unfinished` if more are left.
kernel void chooseCrowdedLinks(LinkSearch search, global const uint* restrict words, global const uint* restrict starts,
                               global const LayerBins* restrict layerBins, global const float* restrict edges,
                               global const uint* restrict cellStarts, global const uint* restrict alongR,
                               global const uint* restrict crowded, uint tileSide, uint tilesPerRound, uint round,
                               global LinkChoice* restrict choices, global uint* restrict unfinished,
                               local float* directions, local uint* aboveHits, local LinkChoice* bests) {
    const uint hit = crowded[groupIndex()];
    const uint segment = findRun(starts, search.segmentCount, hit);
    const LinkCentre centre = linkCentre(positionOf(&search, words, hit), alongR[segment % search.layerCount]);
    const Side down = sideOf(&search, centre, segment - search.cuts.layerGap, layerBins, edges, cellStarts);
    const Side up = sideOf(&search, centre, segment + search.cuts.layerGap, layerBins, edges, cellStarts);
    const uint tilesDown = (down.hitCount + tileSide - 1) / tileSide;
    const ulong tileCount = (ulong)tilesDown * ((up.hitCount + tileSide - 1) / tileSide);
    const ulong firstTile = (ulong)round * tilesPerRound;
    const ulong endTile = min(firstTile + tilesPerRound, tileCount);

    LinkChoice best = choices[hit];
    for (ulong tile = firstTile; tile < endTile; ++tile) {
        const uint firstUp = (uint)(tile / tilesDown) * tileSide;
        const uint firstDown = (uint)(tile % tilesDown) * tileSide;
        const Aboves aboves = {directions, directions + tileSide, directions + 2 * tileSide, aboveHits,
                               min(tileSide, up.hitCount - firstUp)};
        loadAboves(&search, words, centre, up, firstUp, aboves);
        barrier(CLK_LOCAL_MEM_FENCE);
        tryBelows(&search, words, centre, down, firstDown, min(firstDown + tileSide, down.hitCount), aboves, &best);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    bests[get_local_id(0)] = best;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) != 0)
        return;
    for (uint i = 1; i < get_local_size(0); ++i)
        if (bests[i].below != NO_LINK)
            offerPair(&search, words, bests[i].below, bests[i].above, bests[i].kink, &best);
    choices[hit] = best;
    if (endTile < tileCount)
        atomic_max(unfinished, round + 1);
}
