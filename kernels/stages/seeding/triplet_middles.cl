#include "kernels/stages/seeding/triplet_middle_ranges.h"
#include "kernels/stages/seeding/triplet_windows.h"
#include "kernels/stages/seeding/triplet_work.h"

// One work-item takes one middle hit, and lists it again if it meets the margins and the ranges.
kernel void narrowMiddleHits(global const MiddleTask* restrict tasks, uint taskCount, Beam beam,
                             global const uint* restrict words, TripletColumns columns,
                             global const Region* restrict spreads, uint layerCount, MiddleMargins margins,
                             global const Region* restrict ranges, uint rangeCount, global uint* restrict isMiddle,
                             global MiddleTask* restrict kept, global SearchProgress* progress) {
    if (itemIndex() >= taskCount)
        return;
    const MiddleTask task = tasks[itemIndex()];
    Interval radii = emptyInterval();
    for (uint layer = 0; layer < layerCount; ++layer) {
        const Interval ofLayer = spreads[task.event * layerCount + layer].r;
        radii = intervalOf(lesserOf(radii.low, ofLayer.low), greaterOf(radii.high, ofLayer.high));
    }
    const float r = radiusAt(words, columns, beam, task.row);
    if (meetsMargins(margins, r, radii) &&
        isInMiddleRanges(ranges, rangeCount, r, as_float(words[columns.z + task.row])))
        kept[atomic_inc(&progress->tasks)] = task;
    else
        isMiddle[task.row] = 0;
}
