// The layers of a simulated detector, and the hits that a crossing leaves in them.
#pragma once

#include "kernels/input/simulate/flight.h"

SHARED_BEGIN

/// In mm: how far behind the first sensor the second lies, where they overlap.
#define OVERLAP_DEPTH 0.5f

/// "Along" is z in a barrel, and the way out through the middle of a sector in a disc.
typedef struct __attribute__((aligned(16))) SimLayer {
    ulong key; ///< of its draws
    float position;
    float from;
    float to;
    float material;
    float sigmaAround;
    float sigmaAlong;
    float efficiency;
    float overlap;
    float noise;
    float edgeSlope; ///< a module's half-width over its distance from the beam
    uint sectors;    ///< 0 for a passive layer, which is a true cylinder or ring
    uint rings;
    uint firstModule; ///< among all of the detector's
    uint isDisc;
} SimLayer;
SHARED_SIZE(SimLayer, 64);

typedef struct __attribute__((aligned(16))) SimHit {
    float x;
    float y;
    float z;
    uint particleId; ///< from 1; 0 is noise
} SimHit;
SHARED_SIZE(SimHit, 16);

/// The numbers of the draws under the key of a layer, and under that of a sensor. A noise hit takes two.
enum LayerDraw { DrawKick, DrawOverlap };
enum SensorDraw { DrawSmear, DrawFate, DrawNoise };

/// Where hits go. With null arrays they are only counted.
typedef struct HitSink {
    GLOBAL SimHit* hits;
    GLOBAL uint* modules;
    uint count;
} HitSink;

/// A point of a layer, in the frame of one sector.
typedef struct SensorPoint {
    uint sector;
    Heading out;
    float around;
    float along;
    float depth;
} SensorPoint;

/// From the beam to the middle of a sector.
SHARED Heading headingOfSector(uint sector, uint sectors) {
    return headingAtTurns((float)sector / (float)sectors);
}

SHARED uint sectorAt(float x, float y, uint sectors) {
    return (uint)rint((1.0f + azimuthOf(x, y) * (0.5f / PI_FLOAT)) * (float)sectors) % sectors;
}

SHARED void addSimHit(HitSink* sink, GLOBAL const SimLayer* layer, SensorPoint point, uint particleId) {
    if (sink->hits) {
        const float radial = layer->isDisc ? point.along : layer->position + point.depth;
        const SimHit hit = {.x = radial * point.out.x - point.around * point.out.y,
                            .y = point.around * point.out.x + radial * point.out.y,
                            .z = layer->isDisc ? layer->position + point.depth : point.along,
                            .particleId = particleId};
        const uint ring = (uint)((point.along - layer->from) / (layer->to - layer->from) * (float)layer->rings);
        sink->hits[sink->count] = hit;
        sink->modules[sink->count] = layer->firstModule + min(ring, layer->rings - 1) * layer->sectors + point.sector;
    }
    ++sink->count;
}

SHARED void addNoiseHit(HitSink* sink, GLOBAL const SimLayer* layer, ulong key, uint number) {
    const DrawPair place = drawUniforms(key, DrawNoise + 2 * number);
    const uint sector = (uint)(drawUniforms(key, DrawNoise + 2 * number + 1).first * (float)layer->sectors);
    SensorPoint point = {.sector = min(sector, layer->sectors - 1),
                         .along = layer->from + place.first * (layer->to - layer->from)};
    point.out = headingOfSector(point.sector, layer->sectors);
    point.around = (2.0f * place.second - 1.0f) * layer->edgeSlope * (layer->isDisc ? point.along : layer->position);
    addSimHit(sink, layer, point, 0);
}

/// The hit of one sensor, unless it is missed or measured past the layer's end, and the noise that comes with it.
SHARED void readSensor(HitSink* sink, GLOBAL const SimLayer* layer, SensorPoint point, ulong key, uint particleId) {
    const DrawPair smear = drawGaussians(key, DrawSmear);
    const DrawPair fate = drawUniforms(key, DrawFate);
    point.around += layer->sigmaAround * smear.first;
    point.along += layer->sigmaAlong * smear.second;
    if (!(fate.first < layer->efficiency && point.along > layer->from && point.along < layer->to))
        return;
    addSimHit(sink, layer, point, particleId);
    const float wholeNoise = floor(layer->noise);
    const uint noiseHits = (uint)wholeNoise + (fate.second < layer->noise - wholeNoise ? 1 : 0);
    for (uint i = 0; i < noiseHits; ++i)
        addNoiseHit(sink, layer, key, i);
}

/// `flight` is at `point`.
SHARED void readLayer(HitSink* sink, GLOBAL const SimLayer* layer, SensorPoint point, Flight flight, ulong key,
                      uint particleId) {
    readSensor(sink, layer, point, mixKey(key, 0), particleId);
    if (!(drawUniforms(key, DrawOverlap).first < layer->overlap))
        return;
    const Heading back = {point.out.x, -point.out.y};
    const Heading inSector = turnedBy(flight.heading, back);
    point.depth = layer->isDisc ? copysign(OVERLAP_DEPTH, flight.cotTheta) : OVERLAP_DEPTH;
    const float path = point.depth / (layer->isDisc ? flight.cotTheta : inSector.x);
    point.around += path * inSector.y;
    point.along += path * (layer->isDisc ? inSector.x : flight.cotTheta);
    readSensor(sink, layer, point, mixKey(key, 1), particleId);
}

SHARED_END
