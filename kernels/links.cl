#include "kernels/group_scan.h"
#include "kernels/hit_ids.h"
#include "kernels/link_search.h"
#include "kernels/seed.h"

/// Where a hit's candidates on one side may be.
typedef struct Side {
    LinkWindow window;
    global const uint* cellStarts;
} Side;

SHARED LinkVector positionOf(const LinkSearch* search, global const uint* words, uint hit) {
    const LinkVector at = {as_float(words[search->x + hit]) - search->beam.x,
                           as_float(words[search->y + hit]) - search->beam.y, as_float(words[search->z + hit])};
    return at;
}

SHARED ulong idOf(const LinkSearch* search, global const uint* words, uint hit) {
    return hitId(words, search->ids, hit);
}

SHARED bool winsTie(const LinkSearch* search, global const uint* words, uint below, uint above, LinkChoice best) {
    return best.below == NO_LINK ||
           (below == best.below ? idOf(search, words, above) < idOf(search, words, best.above)
                                : idOf(search, words, below) < idOf(search, words, best.below));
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

/// Tries one candidate below with every candidate above, and returns the steps that this took.
SHARED uint tryBelow(const LinkSearch* search, global const uint* words, LinkCentre centre, uint below, Side side,
                     LinkChoice* best) {
    const LinkVector in = linkDirection(positionOf(search, words, below), centre.at);
    uint steps = side.window.runCount;
    for (uint run = 0; run < side.window.runCount; ++run) {
        const LinkRun rows = linkRun(side.window, side.cellStarts, run);
        steps += rows.end - rows.first;
        for (uint above = rows.first; above < rows.end; ++above) {
            const LinkVector at = positionOf(search, words, above);
            if (!isLinkCandidate(search->cuts, centre, at))
                continue;
            const float kink = kinkBetween(in, linkDirection(centre.at, at));
            if (kink < best->kink || (kink == best->kink && winsTie(search, words, below, above, *best))) {
                best->below = below;
                best->above = above;
                best->kink = kink;
            }
        }
    }
    return steps;
}

/// Goes on from `best->resumeAt` until all pairs are tried or `stepsLeft` run out.
SHARED void tryPairs(const LinkSearch* search, global const uint* words, LinkCentre centre, Side down, Side up,
                     long stepsLeft, LinkChoice* best) {
    for (uint run = 0; run < down.window.runCount; ++run) {
        const LinkRun rows = linkRun(down.window, down.cellStarts, run);
        for (uint below = max(rows.first, best->resumeAt); below < rows.end; ++below) {
            if (!isLinkCandidate(search->cuts, centre, positionOf(search, words, below)))
                continue;
            if (stepsLeft <= 0) {
                best->resumeAt = below;
                return;
            }
            stepsLeft -= tryBelow(search, words, centre, below, up, best);
        }
    }
    best->resumeAt = NO_LINK;
}

// One work-item chooses for one hit, from `firstHit` up to `endHit`. One that needs more than `mostSteps` sets
// `unfinished`, and goes on in the next round.
kernel void chooseLinks(LinkSearch search, global const uint* restrict words, global const uint* restrict starts,
                        global const LayerBins* restrict layerBins, global const float* restrict edges,
                        global const uint* restrict cellStarts, global const uint* restrict alongR, uint firstHit,
                        uint endHit, uint round, long mostSteps, global LinkChoice* restrict choices,
                        global uint* restrict isMiddle, global uint* restrict bottomPairs,
                        global uint* restrict topPairs, global uint* restrict unfinished) {
    const uint hit = firstHit + (uint)itemIndex();
    if (hit >= endHit || (round > 0 && choices[hit].resumeAt == NO_LINK))
        return;
    const uint segment = findRun(starts, search.segmentCount, hit);
    const uint layer = segment % search.layerCount;
    const uint gap = search.cuts.rowGap;
    LinkChoice best = {NO_LINK, NO_LINK, search.cuts.kink, NO_LINK};
    if (layer < gap || layer + gap >= search.layerCount) {
        choices[hit] = best;
        isMiddle[hit] = bottomPairs[hit] = topPairs[hit] = 0;
        return;
    }
    const LinkCentre centre = linkCentre(positionOf(&search, words, hit), alongR[layer]);
    const Side down = {linkWindow(search.cuts, centre, layerBins[layer - gap], search.phi, edges),
                       cellStarts + (segment - gap) * search.cellCount};
    const Side up = {linkWindow(search.cuts, centre, layerBins[layer + gap], search.phi, edges),
                     cellStarts + (segment + gap) * search.cellCount};
    if (round == 0) {
        const uint belowCount = countCandidates(&search, words, centre, down);
        const uint aboveCount = countCandidates(&search, words, centre, up);
        isMiddle[hit] = 1;
        bottomPairs[hit] = belowCount;
        topPairs[hit] = aboveCount;
        best.resumeAt = belowCount > 0 && aboveCount > 0 ? 0 : NO_LINK;
    } else {
        best = choices[hit];
    }
    if (best.resumeAt != NO_LINK)
        tryPairs(&search, words, centre, down, up, mostSteps, &best);
    choices[hit] = best;
    if (best.resumeAt != NO_LINK)
        atomic_max(unfinished, round + 1);
}

/// The hit above, if each of the two chose the other.
SHARED uint linkUp(global const LinkChoice* choices, uint hit) {
    const uint above = choices[hit].above;
    return above != NO_LINK && choices[above].below == hit ? above : NO_LINK;
}

// One work-group takes one segment: it flags the start hits, and adds up the pairs and the triplets.
kernel void markStartHits(global const uint* restrict starts, global const LinkChoice* restrict choices,
                          global const uint* restrict bottomPairs, global const uint* restrict topPairs,
                          global ulong* restrict triplets, global uint* restrict isStart, global ulong* restrict totals,
                          local ulong* scratch) {
    const uint segment = groupIndex();
    ulong pairCount = 0;
    ulong tripletCount = 0;
    for (uint hit = starts[segment] + get_local_id(0); hit < starts[segment + 1]; hit += get_local_size(0)) {
        const uint below = choices[hit].below;
        const uint second = linkUp(choices, hit);
        const bool linkedDown = below != NO_LINK && choices[below].above == hit;
        isStart[hit] = !linkedDown && second != NO_LINK && linkUp(choices, second) != NO_LINK;
        triplets[hit] = below != NO_LINK;
        pairCount += (ulong)bottomPairs[hit] + topPairs[hit];
        tripletCount += below != NO_LINK;
    }
    groupExclusiveScanWide(pairCount, scratch, &pairCount);
    groupExclusiveScanWide(tripletCount, scratch, &tripletCount);
    if (get_local_id(0) == 0) {
        totals[2 * segment] = pairCount;
        totals[2 * segment + 1] = tripletCount;
    }
}

// One work-item follows one chain.
kernel void followChains(global const uint* restrict startHits, uint count, global const LinkChoice* restrict choices,
                         global Seed* restrict seeds) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    const uint bottom = startHits[i];
    const uint middle = choices[bottom].above;
    Seed seed = {bottom, middle, choices[middle].above, 3, NAN, NAN, NAN};
    for (uint hit = linkUp(choices, seed.top); hit != NO_LINK; hit = linkUp(choices, hit))
        ++seed.length;
    seeds[i] = seed;
}
