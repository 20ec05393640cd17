#include "kernels/base/core/binning.h"
#include "kernels/input/geometry/module_search.h"
#include "kernels/stages/misalign/hit_planes.h"

// One work-item finds one hit's module.
kernel void findModules(global const uint* restrict words, HitPlanes at, uint count, global const uint* restrict starts,
                        uint segmentCount, global const uint* restrict moduleLayers, uint layerCount,
                        global const LayerNode* tree, global const ModuleLayer* layers, global const uint* moduleIds,
                        global const Transform* transforms, global const Mask* masks, global const float* edges,
                        global const uint* binStarts, global const uint* binModules, global uint* restrict modules) {
    if (itemIndex() >= count)
        return;
    const uint row = itemIndex();
    const GeometryView geometry = {tree, layers, moduleIds, transforms, masks, edges, binStarts, binModules};
    uint found = NO_MODULE;
    if (at.idPlanes != 0)
        found = findModuleById(geometry, moduleLayers[findRun(starts, segmentCount, row) % layerCount],
                               idInPlanes(at, words, row));
    modules[row] = found != NO_MODULE ? found : findNearestModule(geometry, positionInPlanes(at, words, row));
}
