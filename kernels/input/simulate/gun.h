// Makes the particles of an event.
#pragma once

#include "kernels/input/simulate/flight.h"

SHARED_BEGIN

#define PARTICLES_PER_VERTEX 50

enum GunSpectrum { GunSoft, GunLog, GunFlat };

typedef struct Gun {
    uint count;
    uint spectrum;
    float ptLow;
    float ptHigh;
    float slope;
    float hardShare;
    float hardSlope;
    float etaLow;
    float etaHigh;
    float mass;
    float spotAcross;
    float spotZ;
} Gun;
SHARED_SIZE(Gun, 48);

typedef struct GunParticle {
    float vx;
    float vy;
    float vz;
    float px;
    float py;
    float pz;
    float charge;
} GunParticle;
SHARED_SIZE(GunParticle, 28);

SHARED ulong particleKeyOf(ulong eventKey, uint particle) {
    return mixKey(eventKey, particle);
}

SHARED float drawPt(Gun gun, ulong key, float hardness) {
    const DrawPair even = drawUniforms(key, 0);
    const float width = gun.ptHigh - gun.ptLow;
    if (!(width > 0.0f))
        return gun.ptLow;
    if (gun.spectrum == GunLog)
        return gun.ptLow * exponentialOf(even.first * logarithmOf(gun.ptHigh / gun.ptLow));
    if (gun.spectrum == GunFlat)
        return gun.ptLow + even.first * width;
    // A sum of two exponentials. What lies past the high end starts again at the low one.
    const float slope = hardness < gun.hardShare ? gun.hardSlope : gun.slope;
    return gun.ptLow + realModuloOf(-slope * logarithmOf(even.first * even.second), width);
}

SHARED GunParticle shootParticle(Gun gun, ulong eventKey, uint particle) {
    const ulong vertexKey = mixKey(eventKey, 1UL << 32 | particle / PARTICLES_PER_VERTEX);
    const DrawPair across = drawGaussians(vertexKey, 0);
    const ulong key = particleKeyOf(eventKey, particle);
    const DrawPair kind = drawUniforms(key, 1);
    const DrawPair aim = drawUniforms(key, 2);
    float pt = drawPt(gun, key, kind.first);
    const Heading heading = headingAtTurns(aim.first);
    // Rounding must not put a particle below the range, where a cut at its end would lose it.
    for (int i = 0; i < 8 && radiusOf(pt * heading.x, pt * heading.y) < gun.ptLow; ++i)
        pt = as_float(as_uint(pt) + 1);
    const float growth = exponentialOf(gun.etaLow + aim.second * (gun.etaHigh - gun.etaLow));
    const GunParticle shot = {.vx = gun.spotAcross * across.first,
                              .vy = gun.spotAcross * across.second,
                              .vz = gun.spotZ * drawGaussians(vertexKey, 1).first,
                              .px = pt * heading.x,
                              .py = pt * heading.y,
                              .pz = pt * 0.5f * (growth - 1.0f / growth),
                              .charge = kind.second < 0.5f ? -1.0f : 1.0f};
    return shot;
}

SHARED Flight flightOf(GunParticle particle, float field) {
    const float pt = radiusOf(particle.px, particle.py);
    const Flight flight = {.x = particle.vx,
                           .y = particle.vy,
                           .z = particle.vz,
                           .heading = {particle.px / pt, particle.py / pt},
                           .cotTheta = particle.pz / pt,
                           .curvature = -particle.charge * FLIGHT_GEV_PER_TESLA_MM * field / pt};
    return flight;
}

SHARED float betaPOf(GunParticle particle, float mass) {
    const float pSquared = particle.px * particle.px + particle.py * particle.py + particle.pz * particle.pz;
    return pSquared / sqrt(pSquared + mass * mass);
}

SHARED_END
