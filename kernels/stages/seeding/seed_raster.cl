#include "kernels/stages/seeding/seed_raster.h"

// For a GPU: one work-item tallies half a seed. The sums come out the same in any order.
kernel void tallySeeds(SeedRaster raster, global const float* table, ulong x, ulong y, ulong z,
                       global const Seed* seeds, global const uint* kinds, global const uint* drawn, ulong count,
                       global uint* tallies) {
    const size_t i = itemIndex() / 2;
    if (i >= count)
        return;
    const PixelLine line = halfOfSeed(raster, table + x, table + y, table + z, seeds[drawn[i]], itemIndex() % 2);
    global uint* plane = tallies + (ulong)kinds[drawn[i]] * raster.width * raster.height;
    for (long step = 0; step < line.pixels; ++step)
        atomic_inc(plane + pixelOnLine(raster, line, step));
}

// For a CPU, whose atomics are slow: each of `sets` work-items takes its share of the seeds into tallies of its own.
kernel void tallySeedsSerially(SeedRaster raster, global const float* table, ulong x, ulong y, ulong z,
                               global const Seed* seeds, global const uint* kinds, global const uint* drawn,
                               ulong count, global uint* tallies, uint sets) {
    const ulong set = itemIndex();
    for (ulong i = set; i < count; i += sets)
        tallySeedAlone(raster, table + x, table + y, table + z, seeds[drawn[i]],
                       tallies + (set * SEED_KINDS + kinds[drawn[i]]) * raster.width * raster.height);
}

// One work-item looks at a run of pixels.
kernel void findMostCrossings(global const uint* tallies, ulong pixelCount, uint sets, uint run, global uint* most) {
    uint found = 0;
    for (ulong pixel = itemIndex() * run; pixel < min((itemIndex() + 1) * (ulong)run, pixelCount); ++pixel)
        found = max(found, crossingsAt(tallies, pixelCount, sets, pixel).total);
    if (found > 0)
        atomic_max(most, found);
}

kernel void colourCrossings(global const uint* tallies, ulong pixelCount, uint sets, SeedShading shading,
                            global uint* pixels) {
    if (itemIndex() < pixelCount)
        pixels[itemIndex()] = colourOfCrossings(shading, crossingsAt(tallies, pixelCount, sets, itemIndex()));
}
