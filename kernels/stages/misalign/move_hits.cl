#include "kernels/base/core/binning.h"
#include "kernels/stages/misalign/hit_motion.h"
#include "kernels/stages/misalign/hit_planes.h"

// One work-item copies one hit with its new position. Null `eventNumbers` means no smearing, null `motions` no
// misalignment, and null `modules` one motion for all.
kernel void moveHits(global const uint* restrict words, HitPlanes at, uint count, uint planeCount,
                     global const uint* restrict modules, global const Transform* restrict motions,
                     global const uint* restrict starts, uint segmentCount, global const uint* restrict alongR,
                     uint layerCount, global const ulong* restrict eventNumbers, Smear smear, Beam beam,
                     global uint* restrict moved) {
    if (itemIndex() >= count)
        return;
    const uint row = itemIndex();
    Vector3 point = positionInPlanes(at, words, row);
    if (eventNumbers) {
        const uint segment = findRun(starts, segmentCount, row);
        point = smearHit(smear, beam, alongR[segment % layerCount], eventNumbers[segment / layerCount],
                         idInPlanes(at, words, row), point);
    }
    if (motions)
        point = moveBy(motions[modules ? modules[row] : 0], point);
    for (uint plane = 0; plane < planeCount; ++plane)
        moved[plane * at.stride + row] = words[plane * at.stride + row];
    moved[at.x + row] = as_uint(point.x);
    moved[at.y + row] = as_uint(point.y);
    moved[at.z + row] = as_uint(point.z);
}
