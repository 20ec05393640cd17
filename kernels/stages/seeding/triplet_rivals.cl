// The last step of seed confirmation: a seed is dropped if each of its hits is in a heavier one.
//
// Each hit has three linked lists, of the seeds that have it as their bottom, middle or top. Their order differs from
// run to run, but only whether they hold a rival is asked.
#include "kernels/stages/seeding/triplet_work.h"

#define END_OF_LIST UINT_MAX

SHARED size_t hitOf(Seed seed, uint role) {
    return role == 0 ? seed.bottom : (role == 1 ? seed.middle : seed.top);
}

// One work-item takes one seed. `firstSeeds` has three words for each hit, which start as END_OF_LIST, and `nextSeeds`
// three for each seed.
kernel void listSeedsOfHits(global const Seed* restrict seeds, uint seedCount, Beam beam,
                            global const uint* restrict words, TripletColumns columns, global uint* firstSeeds,
                            global uint* restrict nextSeeds, global float* restrict middleRadii) {
    const size_t index = itemIndex();
    if (index >= seedCount)
        return;
    const Seed seed = seeds[index];
    middleRadii[index] = radiusAt(words, columns, beam, seed.middle);
    for (uint role = 0; role < 3; ++role)
        nextSeeds[3 * index + role] = atomic_xchg(&firstSeeds[3 * hitOf(seed, role) + role], (uint)index);
}

// One work-item takes one seed.
kernel void keepUnrivalledSeeds(global const Seed* restrict seeds, uint seedCount,
                                global const uint* restrict firstSeeds, global const uint* restrict nextSeeds,
                                global const float* restrict middleRadii, global Seed* restrict kept,
                                global uint* keptCount) {
    if (itemIndex() >= seedCount)
        return;
    const Seed seed = seeds[itemIndex()];
    const float middleR = middleRadii[itemIndex()];
    bool hasRival = true;
    for (uint role = 0; role < 3 && hasRival; ++role) {
        hasRival = false;
        for (uint list = 0; list < 3; ++list)
            for (size_t other = firstSeeds[3 * hitOf(seed, role) + list]; other != END_OF_LIST && !hasRival;
                 other = nextSeeds[3 * other + list])
                hasRival = outweighs(seeds[other].weight, middleRadii[other], seed.weight, middleR);
    }
    if (!hasRival)
        kept[atomic_inc(keptCount)] = seed;
}
