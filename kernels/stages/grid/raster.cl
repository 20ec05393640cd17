#include "kernels/stages/grid/raster.h"

// One work-item tallies one hit. Sums and marks come out the same in any order.
kernel void tallyHits(HitRaster raster, global const float* table, ulong x, ulong y, ulong z, uint count,
                      global uint* tallies) {
    const size_t row = itemIndex();
    if (row >= count)
        return;
    const Spot spot = spotOf(raster, row, table[x + row], table[y + row], table[z + row]);
    for (int line = spot.top; line < spot.bottom; ++line) {
        for (int column = spot.left; column < spot.right; ++column) {
            global uint* tally = tallies + line * raster.width + column;
            if (spot.mark)
                atomic_or(tally, spot.mark);
            else
                atomic_inc(tally);
        }
    }
}

kernel void colourTallies(HitRaster raster, global uint* pixels) {
    const size_t i = itemIndex();
    if (i < (size_t)raster.width * raster.height)
        pixels[i] = colourOfTally(raster, pixels[i]);
}

// One work-group colours one line of pixels. The maps of consecutive layers stand one under the other.
kernel void colourMaps(global const uint* cellStarts, uint firstLayer, uint cellCount, uint phiCount,
                       global const BinRun* columns, uint width, global const BinRun* lines, uint height,
                       global const uint* colours, uint most, global uint* pixels) {
    const uint line = groupIndex();
    const BinRun phiBins = lines[line % height];
    cellStarts += (ulong)(firstLayer + line / height) * cellCount;
    for (uint column = get_local_id(0); column < width; column += get_local_size(0))
        pixels[(ulong)line * width + column] =
            colours[min(fullestCellIn(cellStarts, phiCount, columns[column], phiBins), most)];
}
