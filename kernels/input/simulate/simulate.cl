// One event: count each particle's hits, scan, write them, and then put them in the order of their modules.
#include "kernels/input/simulate/transport.h"

/// A work-item takes a particle. `counts` has one more entry, for the scan's total.
kernel void shootParticles(SimSetup setup, global const SimLayer* layers, ulong eventKey, global GunParticle* particles,
                           global uint* counts) {
    const size_t particle = itemIndex();
    if (particle > setup.gun.count)
        return;
    HitSink sink = {.count = 0};
    if (particle < setup.gun.count) {
        const GunParticle shot = shootParticle(setup.gun, eventKey, (uint)particle);
        particles[particle] = shot;
        transportParticle(setup, layers, eventKey, (uint)particle, shot, &sink);
    }
    counts[particle] = sink.count;
}

/// A work-item takes a particle.
kernel void leaveHits(SimSetup setup, global const SimLayer* layers, ulong eventKey,
                      global const GunParticle* particles, global const uint* starts, global SimHit* hits,
                      global uint* modules) {
    const size_t particle = itemIndex();
    if (particle >= setup.gun.count)
        return;
    HitSink sink = {hits, modules, starts[particle]};
    transportParticle(setup, layers, eventKey, (uint)particle, particles[particle], &sink);
}

kernel void readOutHits(global const SimHit* hits, global const uint* order, uint count, global SimHit* sorted) {
    const size_t row = itemIndex();
    if (row < count)
        sorted[row] = hits[order[row]];
}
