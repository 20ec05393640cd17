// Takes one particle outwards through the layers, until it leaves them or turns back.
#pragma once

#include "kernels/input/simulate/gun.h"
#include "kernels/input/simulate/sensors.h"

SHARED_BEGIN

/// In mm. Without a field, a central particle would fly further than a float reaches to meet a disc.
#define LONGEST_FLIGHT 1e9f

/// The layers that go with it are the barrels by rising r, then the discs by rising z.
typedef struct SimSetup {
    Gun gun;
    float field;
    int barrelCount;
    int discCount;
} SimSetup;
SHARED_SIZE(SimSetup, 60);

enum Encounter { LayerMissed, LayerCrossed, LayerGrazed };

SHARED SensorPoint pointInSector(GLOBAL const SimLayer* layer, Flight flight, uint sector, Heading out) {
    const SensorPoint point = {.sector = sector,
                               .out = out,
                               .around = flight.y * out.x - flight.x * out.y,
                               .along = layer->isDisc ? flight.x * out.x + flight.y * out.y : flight.z};
    return point;
}

/// A barrel's flat modules lie just outside its circle, and the way there can lead into the next sector.
SHARED bool reachModule(GLOBAL const SimLayer* layer, Flight* flight, SensorPoint* point) {
    const Flight onCircle = *flight;
    uint sector = sectorAt(onCircle.x, onCircle.y, layer->sectors);
    for (int attempt = 0; attempt < 2; ++attempt) {
        const Heading out = headingOfSector(sector, layer->sectors);
        *flight = onCircle;
        if (!layer->isDisc && !flyToPlane(flight, out, layer->position))
            return false;
        *point = pointInSector(layer, *flight, sector, out);
        if (layer->isDisc || fabs(point->around) <= layer->edgeSlope * layer->position)
            break;
        sector = (sector + (point->around > 0.0f ? 1 : layer->sectors - 1)) % layer->sectors;
    }
    return true;
}

/// For a flight that has come to a barrel's circle or a disc's plane.
SHARED enum Encounter meetLayer(GLOBAL const SimLayer* layer, Flight* flight, SensorPoint* point) {
    const float radius = radiusOf(flight->x, flight->y);
    const bool isPastEnd =
        layer->isDisc ? radius <= layer->from : fabs(flight->z) >= layer->to && flight->z * flight->cotTheta >= 0.0f;
    if (isPastEnd)
        return LayerMissed;
    if (layer->sectors == 0) {
        const Heading out = {flight->x / radius, flight->y / radius};
        *point = pointInSector(layer, *flight, 0, out);
        if (!layer->isDisc && outwardsOf(*flight) < FLIGHT_LEAST_APPROACH * radius)
            return LayerGrazed;
    } else if (!reachModule(layer, flight, point)) {
        return LayerGrazed;
    }
    return point->along > layer->from && point->along < layer->to ? LayerCrossed : LayerMissed;
}

SHARED Flight scatteredIn(GLOBAL const SimLayer* layer, Flight flight, Heading out, float betaP, ulong key) {
    if (!(layer->material > 0.0f))
        return flight;
    const float approach = layer->isDisc ? fabs(flight.cotTheta) : flight.heading.x * out.x + flight.heading.y * out.y;
    const float angle = highlandAngleOf(layer->material * secantOf(flight) / approach, betaP);
    const DrawPair kick = drawGaussians(key, DrawKick);
    return deflectedBy(flight, angle * kick.first, angle * kick.second);
}

SHARED float flightToBarrel(SimSetup setup, GLOBAL const SimLayer* layers, int barrel, Flight flight) {
    return barrel < setup.barrelCount ? flightToRadius(flight, layers[barrel].position) : INFINITY;
}

SHARED bool isADisc(SimSetup setup, int layer) {
    return layer >= setup.barrelCount && layer < setup.barrelCount + setup.discCount;
}

/// `sense` is 1 on the way to +z, and −1 on the other.
SHARED int firstDiscAhead(SimSetup setup, GLOBAL const SimLayer* layers, int sense, float z) {
    int disc = setup.barrelCount + (sense > 0 ? 0 : setup.discCount - 1);
    while (isADisc(setup, disc) && (float)sense * (layers[disc].position - z) <= 0.0f)
        disc += sense;
    return disc;
}

SHARED float flightToDisc(SimSetup setup, GLOBAL const SimLayer* layers, int disc, int sense, Flight flight) {
    const bool isAhead = isADisc(setup, disc) && (float)sense * flight.cotTheta > 0.0f;
    return isAhead ? (layers[disc].position - flight.z) / flight.cotTheta : INFINITY;
}

/// `particle` counts from 0. A layer that it misses leaves its flight as it was, to the last bit.
SHARED void transportParticle(SimSetup setup, GLOBAL const SimLayer* layers, ulong eventKey, uint particle,
                              GunParticle shot, HitSink* sink) {
    const ulong particleKey = particleKeyOf(eventKey, particle);
    const float betaP = betaPOf(shot, setup.gun.mass);
    Flight flight = flightOf(shot, setup.field);
    int barrel = 0;
    while (barrel < setup.barrelCount && layers[barrel].position <= radiusOf(flight.x, flight.y))
        ++barrel;
    const int sense = flight.cotTheta > 0.0f ? 1 : -1;
    int disc = firstDiscAhead(setup, layers, sense, flight.z);

    for (;;) {
        const float toBarrel = flightToBarrel(setup, layers, barrel, flight);
        const float toDisc = flightToDisc(setup, layers, disc, sense, flight);
        const bool isBarrel = toBarrel < toDisc;
        const float path = isBarrel ? toBarrel : toDisc;
        if (!(fabs(path) < LONGEST_FLIGHT && fabs(path * flight.curvature) < PI_FLOAT))
            return;
        GLOBAL const SimLayer* layer = layers + (isBarrel ? barrel : disc);
        barrel += isBarrel ? 1 : 0;
        disc += isBarrel ? 0 : sense;
        Flight there = flownBy(flight, path);
        if (!(outwardsOf(there) > 0.0f) && outwardsOf(there) < outwardsOf(flight))
            return;
        SensorPoint point = {.sector = 0};
        const enum Encounter encounter = meetLayer(layer, &there, &point);
        if (encounter == LayerGrazed)
            return;
        if (encounter == LayerMissed)
            continue;
        const ulong key = mixKey(particleKey, layer->key);
        if (layer->sectors > 0)
            readLayer(sink, layer, point, there, key, particle + 1);
        flight = scatteredIn(layer, there, point.out, betaP, key);
    }
}

SHARED_END
