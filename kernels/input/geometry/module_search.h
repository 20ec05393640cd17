// Finding a hit's module, by its id or by its position.
#pragma once

#include "kernels/input/geometry/surface.h"

SHARED_BEGIN

#define NO_MODULE 0xffffffffu
#define NO_MODULE_LAYER 0xffffffffu
/// A surface grid's bin lists every module that comes this near to it, in mm.
#define SURFACE_GRID_REACH 1.0f

/// A ring of space around the z axis.
typedef struct Envelope {
    float rMin;
    float rMax;
    float zMin;
    float zMax;
} Envelope;

/// One of a binary tree of envelopes around the layers, stored in preorder, so that a search needs no stack.
typedef struct LayerNode {
    uint layer; ///< NO_MODULE_LAYER unless it is a leaf
    uint end;   ///< the first node that is not below it
    Envelope envelope;
} LayerNode;
SHARED_SIZE(LayerNode, 24);

/// A layer's modules, and its surface grid: `bins` along z or r, each cut into `phiBins` from −π.
typedef struct ModuleLayer {
    uint volumeId;
    uint layerId;
    uint firstModule;
    uint endModule;
    uint alongR;
    uint bins;
    uint phiBins;
    uint firstEdge;
    uint firstBin;
    Envelope envelope;
} ModuleLayer;
SHARED_SIZE(ModuleLayer, 52);

/// The geometry's arrays, wherever they are.
typedef struct GeometryView {
    GLOBAL const LayerNode* tree;
    GLOBAL const ModuleLayer* layers;
    GLOBAL const uint* moduleIds;
    GLOBAL const Transform* transforms;
    GLOBAL const Mask* masks;
    GLOBAL const float* edges;
    GLOBAL const uint* binStarts;
    GLOBAL const uint* binModules;
} GeometryView;

typedef struct NearestModule {
    uint index;
    float squaredGap;
} NearestModule;

SHARED uint findModuleById(GeometryView geometry, uint layer, ulong id) {
    if (layer == NO_MODULE_LAYER)
        return NO_MODULE;
    uint first = geometry.layers[layer].firstModule;
    uint end = geometry.layers[layer].endModule;
    // Ids usually run without gaps.
    const ulong step = id - geometry.moduleIds[first];
    if (step < end - first && geometry.moduleIds[first + step] == id)
        return first + (uint)step;
    while (end - first > 1) {
        const uint middle = first + (end - first) / 2;
        if (geometry.moduleIds[middle] <= id)
            first = middle;
        else
            end = middle;
    }
    return geometry.moduleIds[first] == id ? first : NO_MODULE;
}

/// Positions past either end are in the end bins.
SHARED uint surfaceBinAlong(ModuleLayer layer, GLOBAL const float* edges, float along) {
    uint bin = 0;
    while (bin + 1 < layer.bins && edges[layer.firstEdge + bin + 1] <= along)
        ++bin;
    return bin;
}

SHARED float squaredGapToEnvelope(Envelope envelope, float r, float z) {
    const float radial = gapToRange(r, envelope.rMin, envelope.rMax);
    const float axial = gapToRange(z, envelope.zMin, envelope.zMax);
    return radial * radial + axial * axial;
}

SHARED NearestModule nearerOf(NearestModule best, GeometryView geometry, uint index, Vector3 point) {
    const Gap gap = gapToMask(geometry.masks[index], toLocal(geometry.transforms[index], point));
    const NearestModule other = {index, gap.normal * gap.normal + gap.lateralSquared};
    return other.squaredGap < best.squaredGap || (other.squaredGap == best.squaredGap && index < best.index) ? other
                                                                                                             : best;
}

SHARED NearestModule nearestInBin(NearestModule best, GeometryView geometry, ModuleLayer layer, Vector3 point,
                                  float r) {
    const float turns = (azimuthOf(point.x, point.y) + PI_FLOAT) / (2.0f * PI_FLOAT);
    const uint bin = layer.firstBin +
                     surfaceBinAlong(layer, geometry.edges, layer.alongR ? r : point.z) * layer.phiBins +
                     (uint)(turns * (float)layer.phiBins) % layer.phiBins;
    for (uint entry = geometry.binStarts[bin]; entry < geometry.binStarts[bin + 1]; ++entry)
        best = nearerOf(best, geometry, geometry.binModules[entry], point);
    return best;
}

/// The first leaf from `node` on that lies within `squaredReach`, or else the end of the tree.
SHARED uint nextLeafNear(GLOBAL const LayerNode* tree, uint node, float r, float z, float squaredReach) {
    while (node < tree[0].end) {
        if (squaredGapToEnvelope(tree[node].envelope, r, z) > squaredReach)
            node = tree[node].end;
        else if (tree[node].layer == NO_MODULE_LAYER)
            ++node;
        else
            break;
    }
    return node;
}

/// Takes the nearer branch at each fork.
SHARED uint someLayerNear(GLOBAL const LayerNode* tree, float r, float z) {
    uint node = 0;
    while (tree[node].layer == NO_MODULE_LAYER) {
        const uint left = node + 1;
        const uint right = tree[left].end;
        const float leftGap = squaredGapToEnvelope(tree[left].envelope, r, z);
        node = leftGap <= squaredGapToEnvelope(tree[right].envelope, r, z) ? left : right;
    }
    return tree[node].layer;
}

/// The nearest module in space; of several, the first.
SHARED uint findNearestModule(GeometryView geometry, Vector3 point) {
    GLOBAL const LayerNode* tree = geometry.tree;
    const float r = radiusOf(point.x, point.y);
    const float squaredReach = SURFACE_GRID_REACH * SURFACE_GRID_REACH;
    NearestModule best = {0, INFINITY};
    for (uint leaf = nextLeafNear(tree, 0, r, point.z, squaredReach); leaf < tree[0].end;
         leaf = nextLeafNear(tree, leaf + 1, r, point.z, squaredReach))
        best = nearestInBin(best, geometry, geometry.layers[tree[leaf].layer], point, r);
    if (best.squaredGap <= squaredReach)
        return best.index;

    // Further out, the grids give only a bound, which rules out most layers.
    const ModuleLayer nearby = geometry.layers[someLayerNear(tree, r, point.z)];
    best = nearestInBin(nearerOf(best, geometry, nearby.firstModule, point), geometry, nearby, point, r);
    for (uint leaf = nextLeafNear(tree, 0, r, point.z, best.squaredGap); leaf < tree[0].end;
         leaf = nextLeafNear(tree, leaf + 1, r, point.z, best.squaredGap))
        best = nearestInBin(best, geometry, geometry.layers[tree[leaf].layer], point, r);
    for (uint leaf = nextLeafNear(tree, 0, r, point.z, best.squaredGap); leaf < tree[0].end;
         leaf = nextLeafNear(tree, leaf + 1, r, point.z, best.squaredGap)) {
        const ModuleLayer layer = geometry.layers[tree[leaf].layer];
        for (uint index = layer.firstModule; index < layer.endModule; ++index)
            best = nearerOf(best, geometry, index, point);
    }
    return best.index;
}

SHARED_END
