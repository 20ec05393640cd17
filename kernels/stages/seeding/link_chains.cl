#include "kernels/base/primitives/group_scan.h"
#include "kernels/stages/seeding/link_search.h"
#include "kernels/stages/seeding/seed.h"

/// The hit above, if each of the two chose the other.
SHARED uint linkUp(global const LinkChoice* choices, uint hit) {
    const uint above = choices[hit].above;
    return above != NO_LINK && choices[above].below == hit ? above : NO_LINK;
}

// One work-group takes one segment: it flags the start hits, and adds up the pairs and the triplets.
kernel void markStartHits(global const uint* restrict starts, global const LinkChoice* restrict choices,
                          global const uint* restrict bottomPairs, global const uint* restrict topPairs,
                          global ulong* restrict triplets, global uint* restrict isStart,
                          global uint* restrict nextInChain, global ulong* restrict totals, local ulong* scratch) {
    const uint segment = groupIndex();
    ulong pairCount = 0;
    ulong tripletCount = 0;
    for (uint hit = starts[segment] + get_local_id(0); hit < starts[segment + 1]; hit += get_local_size(0)) {
        const uint below = choices[hit].below;
        const uint second = linkUp(choices, hit);
        const bool linkedDown = below != NO_LINK && choices[below].above == hit;
        isStart[hit] = !linkedDown && second != NO_LINK && linkUp(choices, second) != NO_LINK;
        nextInChain[hit] = second;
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
