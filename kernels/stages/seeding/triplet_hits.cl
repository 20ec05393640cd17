#include "kernels/stages/hits/hit_numbers.h"
#include "kernels/stages/seeding/triplet_lanes.h"
#include "kernels/stages/seeding/triplet_work_group.h"

// One work-group takes one layer of one event. It turns the hits into the forms that the cuts take, measures the spread
// of those that take part, and lists the middle hits as tasks.
GROUP_KERNEL void prepareTripletHits(TripletCuts cuts, Beam beam, global const uint* restrict words,
                                     TripletColumns columns, global const uint* restrict segmentStarts,
                                     global const uint* restrict launchOrder, uint layerCount,
                                     global PolarHit* restrict polarHits, uint polarRoom,
                                     global PlanarHit* restrict planarHits, global Region* restrict spreads,
                                     global uint* restrict isMiddle, global uint* restrict bottomPairs,
                                     global uint* restrict topPairs, global ulong* restrict triplets,
                                     global MiddleTask* restrict tasks, global SearchProgress* progress) {
    GROUP_LOCAL uint scratch[GROUP_SIZE];
    GROUP_LOCAL uint counter;
    const uint segment = launchOrder[groupIndex()];
    const uint first = segmentStarts[segment] + localIndex();
    const uint end = segmentStarts[segment + 1];
    if (isLeader())
        counter = 0;
    groupBarrier();

    Region spread = {emptyInterval(), emptyInterval()};
    uint middles = 0;
    for (uint row = first; row < end; row += GROUP_SIZE) {
        const float x = as_float(words[columns.x + row]) - beam.x;
        const float y = as_float(words[columns.y + row]) - beam.y;
        const PolarHit hit = polarHitOf(cuts, x, y, as_float(words[columns.z + row]));
        storePolarHit(polarHits, polarRoom, row, hit);
        if (takesPart(cuts, hit)) {
            planarHits[row] = planarHitOf(cuts, x, y, numberAt(words, columns.varianceR, row),
                                          numberAt(words, columns.varianceZ, row));
            if (isnan(hit.turn))
                atomic_or(&progress->lacksTurn, 1);
            spread.r = including(spread.r, hit.r);
            spread.z = including(spread.z, hit.z);
        }
        isMiddle[row] = isMiddleHit(cuts, hit);
        middles += isMiddleHit(cuts, hit);
        bottomPairs[row] = 0;
        topPairs[row] = 0;
        triplets[row] = 0;
    }
    spread.r = groupUnion(spread.r, scratch);
    spread.z = groupUnion(spread.z, scratch);
    if (isLeader())
        spreads[segment] = spread;

    addTo(&counter, middles);
    middles = groupTake(&counter);
    tasks += groupClaim(&progress->tasks, middles, &counter);
    for (uint row = first; row < end; row += GROUP_SIZE) {
        const MiddleTask task = {row, segment / layerCount};
        if (isMiddle[row])
            tasks[addTo(&counter, 1)] = task;
    }
}
