#include "kernels/base/core/binning.h"
#include "kernels/stages/misalign/hit_planes.h"
#include "kernels/stages/misalign/sensors.h"

// One work-item flags one hit. With `modules`, the list knows a module by its index in the geometry, under layer 0.
kernel void flagRecordedHits(global const uint* restrict words, HitPlanes hitIds, HitPlanes moduleIds, uint count,
                             global const uint* restrict starts, uint segmentCount, uint layerCount,
                             global const ulong* restrict eventNumbers, global const float* restrict ofLayers,
                             global const uint* restrict modules, global const ModuleEfficiency* listed,
                             uint listedCount, ulong seed, global uint* restrict flags) {
    if (itemIndex() >= count)
        return;
    const uint row = itemIndex();
    const uint segment = findRun(starts, segmentCount, row);
    const uint layer = segment % layerCount;
    float efficiency = ofLayers[layer];
    if (modules)
        efficiency *= efficiencyOfModule(listed, listedCount, 0, modules[row]);
    else if (listedCount > 0)
        efficiency *= efficiencyOfModule(listed, listedCount, layer, idInPlanes(moduleIds, words, row));
    flags[row] = isRecorded(efficiency, seed, eventNumbers[segment / layerCount], idInPlanes(hitIds, words, row));
}
