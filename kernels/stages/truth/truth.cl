#include "kernels/base/core/binning.h"
#include "kernels/base/table/cells.h"
#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/seeding/perigee.h"
#include "kernels/stages/truth/hit_particles.h"

// One work-item looks up a run of hits.
kernel void findHitOwners(global const uint* restrict hits, Planes ids, global const uint* restrict eventStarts,
                          uint eventCount, uint run, global const OwnerMap* restrict maps,
                          global const uint* restrict words, global uint* restrict owners) {
    size_t row = itemIndex() * run;
    const size_t end = min(row + run, (size_t)eventStarts[eventCount]);
    for (uint event = findRun(eventStarts, eventCount, row); row < end; ++event) {
        const OwnerMap map = maps[event];
        for (const size_t eventEnd = min(end, (size_t)eventStarts[event + 1]); row < eventEnd; ++row)
            owners[row] = ownersOfId(map, words, hitId(hits, ids, row));
    }
}

// One work-item names one hit's particle.
kernel void findHitParticles(global const uint* restrict owners, global const uint* restrict eventStarts,
                             uint eventCount, global const uint* restrict lists, uint particleCount,
                             global uint* restrict particles) {
    const size_t hit = itemIndex();
    if (hit < eventStarts[eventCount])
        particles[hit] = particleOfHit(owners[hit], lists, particleCount, findRun(eventStarts, eventCount, hit));
}

// One work-item matches one seed, and counts it unless it is fake. SeedCounts gives the order of `counts`.
kernel void matchSeeds(global const Seed* restrict seeds, global const uint* restrict layerStarts, uint eventCount,
                       uint layerCount, global const uint* restrict owners, global const uint* restrict lists,
                       uint particleCount, global uint* restrict kinds, global uint* restrict particles,
                       global uint* counts) {
    const size_t i = itemIndex();
    if (i >= layerStarts[eventCount * layerCount])
        return;
    const Match match = matchHits(&seeds[i].bottom, 3, owners, lists);
    kinds[i] = match.kind;
    particles[i] = match.particle;
    if (match.kind == TrueMatch)
        atomic_inc(counts + match.particle);
    else if (match.particle < NOBODY)
        atomic_inc(counts + particleCount + match.particle);
    else if (match.particle == UNLABELLED)
        atomic_inc(counts + 2 * particleCount + findRun(layerStarts, eventCount * layerCount, i) / layerCount);
    else if (match.kind == UnknownMatch)
        atomic_inc(counts + 2 * particleCount + eventCount);
}

// One work-item writes one row of the `seeds` table, in the order of seedsSchema.
kernel void describeSeeds(global const Seed* restrict seeds, global const uint* restrict layerStarts, uint segmentCount,
                          uint layerCount, global const ulong* restrict eventNumbers, global const uint* nextInChain,
                          global const uint* hits, Planes ids, ulong x, ulong y, ulong z, Beam beam, float fieldTesla,
                          global const uint* restrict kinds, global const uint* restrict particles,
                          global const ulong* restrict particleIds, global uint* restrict table, ulong stride) {
    const size_t i = itemIndex();
    if (i >= layerStarts[segmentCount])
        return;
    const Seed seed = seeds[i];
    const uint segment = findRun(layerStarts, segmentCount, i);
    global const float* reals = (global const float*)hits;
    const Perigee perigee = perigeeOfSeed(seed, nextInChain, reals + x, reals + y, reals + z, beam, fieldTesla);
    const bool isTrue = kinds[i] == TrueMatch;
    global uint* cell = put(table + i, stride, eventNumbers[segment / layerCount], true);
    cell = put(cell, stride, segment % layerCount, false);
    cell = put(cell, stride, hitId(hits, ids, seed.bottom), isWideNumber(ids.type));
    cell = put(cell, stride, hitId(hits, ids, seed.middle), isWideNumber(ids.type));
    cell = put(cell, stride, hitId(hits, ids, seed.top), isWideNumber(ids.type));
    cell = put(cell, stride, seed.length, false);
    cell = put(cell, stride, as_uint(seed.weight), false);
    cell = put(cell, stride, as_uint(seed.pt), false);
    cell = put(cell, stride, as_uint(perigee.eta), false);
    cell = put(cell, stride, as_uint(perigee.phi), false);
    cell = put(cell, stride, as_uint(perigee.d0), false);
    cell = put(cell, stride, as_uint(perigee.z0), false);
    cell = put(cell, stride, isTrue, false);
    cell = put(cell, stride, kinds[i] == UnknownMatch, false); // missing
    cell = put(cell, stride, isTrue ? particleIds[particles[i]] : 0, true);
    cell = put(cell, stride, !isTrue, false); // missing
    put(cell, stride, as_uint(perigee.charge), false);
}
