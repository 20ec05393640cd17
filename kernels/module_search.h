// Finding a hit's module, by its id or by its position.
#pragma once

#include "kernels/surface.h"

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

typedef struct DetectorVolume {
    uint id;
    uint firstLayer;
    uint endLayer;
    Envelope envelope;
} DetectorVolume;
SHARED_SIZE(DetectorVolume, 28);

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
    uint volumeCount;
    GLOBAL const DetectorVolume* volumes;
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

/// Looks in the point's bin of each layer within `squaredReach`.
SHARED NearestModule nearestInGrids(GeometryView geometry, Vector3 point, float r, float squaredReach) {
    NearestModule best = {0, INFINITY};
    for (uint v = 0; v < geometry.volumeCount; ++v) {
        const DetectorVolume volume = geometry.volumes[v];
        if (squaredGapToEnvelope(volume.envelope, r, point.z) > squaredReach)
            continue;
        for (uint layer = volume.firstLayer; layer < volume.endLayer; ++layer)
            if (squaredGapToEnvelope(geometry.layers[layer].envelope, r, point.z) <= squaredReach)
                best = nearestInBin(best, geometry, geometry.layers[layer], point, r);
    }
    return best;
}

/// The nearest module in space; of several, the first.
SHARED uint findNearestModule(GeometryView geometry, Vector3 point) {
    const float r = radiusOf(point.x, point.y);
    NearestModule best = nearestInGrids(geometry, point, r, SURFACE_GRID_REACH * SURFACE_GRID_REACH);
    if (best.squaredGap <= SURFACE_GRID_REACH * SURFACE_GRID_REACH)
        return best.index;
    // Further out, the grids give only a bound, which rules out most layers.
    best = nearestInGrids(geometry, point, r, INFINITY);
    for (uint i = 0; i < geometry.volumes[geometry.volumeCount - 1].endLayer; ++i) {
        const ModuleLayer layer = geometry.layers[i];
        if (squaredGapToEnvelope(layer.envelope, r, point.z) > best.squaredGap)
            continue;
        for (uint index = layer.firstModule; index < layer.endModule; ++index)
            best = nearerOf(best, geometry, index, point);
    }
    return best.index;
}

SHARED_END
