// The `local` strategy: one work-group sorts one layer of one event, and each column is read once and written once.
//
// The layer is padded to aligned quads of slots, at most GROUP_SIZE × ITEMS slots in all. Work-item t owns quads t,
// t + GROUP_SIZE, … and keeps a word for each slot in a register. The padding counts as hits of the first and the last
// cell, so it stays where it is. One array of local memory serves in turn as 16-bit counters, as the hits' keys, and as
// the stage through which columns pass.
#include "kernels/base/core/cache_hints.h"
#include "kernels/stages/grid/grid_input.h"
#include "kernels/stages/grid/grid_ranks.h"

// Above this many hits in a cell, sorting the whole layer is quicker than ranking each hit among its cell's. It is a
// power of two. On an H200, 1,000 TrackML events at 2 × 16 take 5.5 ms with 64, 5.2 with 128 and 3.6 with 256.
#define CROWDED 256

#define QUADS (ITEMS / 4)

// Unrolling keeps the arrays in registers. Longer ones would not fit anyway, and a CPU would only compile for longer.
// Comparing k with `own`, and not each quad's index with the count, saves a register for each quad.
#if ITEMS <= 32 && !defined(__x86_64__) && !defined(__aarch64__)
#define FOR_OWN_QUADS(k)                                                                                               \
    UNROLL                                                                                                             \
    for (int k = 0; k < QUADS; ++k)                                                                                    \
        if (k < slots.own)
#else
#define FOR_OWN_QUADS(k) for (int k = 0; k < slots.own; ++k)
#endif

typedef struct LayerSlots {
    uint first; ///< the hits are in the slots from this up to `end`
    uint end;
    uint quadCount;
    int own; ///< this work-item's quads
} LayerSlots;

SHARED uint quadAt(int k) {
    return (uint)get_local_id(0) + k * GROUP_SIZE;
}

SHARED uint4 slotsAt(int k) {
    return 4 * quadAt(k) + (uint4)(0, 1, 2, 3);
}

// A `plane` points at this work-item's first slot, here and below.
SHARED global const uint4* quadOf(global const uint* plane, int k) {
    return (global const uint4*)plane + k * GROUP_SIZE;
}

SHARED void askForPlane(LayerSlots slots, global const uint* plane) {
    for (uint slot = SECTOR_WORDS * (uint)get_local_id(0); slot < slots.end; slot += SECTOR_WORDS * GROUP_SIZE)
        askForSector(plane + (slot - 4 * (uint)get_local_id(0)));
}

// As findBin, but a value near an edge costs one load and not a search, for which the whole group would wait.
SHARED uint findBinByNearestEdge(Bins bins, global const float* edges, float value) {
    const float rounder = 0x1.8p23f;             // a sum with this is whole
    const bool canGuess = bins.scale > 0x1p-99f; // nor can the subtraction below overflow for a value inside
    const float position = fmin(fmax(fma(value - bins.low, bins.scale, -0.5f), 0.0f), (float)(bins.count - 1));
    const float rounded = position + rounder;
    const float offCentre = position - (rounded - rounder);
    const uint bin = as_uint(rounded) - as_uint(rounder);
    if (fabs(offCentre) < (canGuess ? 0.5f - bins.margin : 0.0f))
        return bin;
    if (!canGuess)
        return searchBin(bins, edges, value);
    const uint edge = bin + (offCentre > 0.0f);
    return edge - (value < edges[bins.firstEdge + edge]);
}

SHARED uint phiBinAt(GridInput input, global const float* edges, float x, float y) {
    const float phi = azimuthOf(x, y);
    return findBinByNearestEdge(input.phi, edges, phi >= PI_FLOAT ? -PI_FLOAT : phi);
}

// Turns four hits' x and y into their coordinates along the axis and their φ bins.
SHARED void measureQuad(GridInput input, LayerBins layer, global const float* edges, global const uint4* zs,
                        uint4* xsThenAlong, uint4* ysThenPhiBins) {
    const float4 x = as_float4(*xsThenAlong) - input.beam.x;
    const float4 y = as_float4(*ysThenPhiBins) - input.beam.y;
    if (layer.alongR)
        *xsThenAlong =
            as_uint4((float4)(radiusOf(x.s0, y.s0), radiusOf(x.s1, y.s1), radiusOf(x.s2, y.s2), radiusOf(x.s3, y.s3)));
    else
        *xsThenAlong = *zs;
    *ysThenPhiBins = (uint4)(phiBinAt(input, edges, x.s0, y.s0), phiBinAt(input, edges, x.s1, y.s1),
                             phiBinAt(input, edges, x.s2, y.s2), phiBinAt(input, edges, x.s3, y.s3));
}

// Counts the hits into their cells, and gives each `cell << 16 | arrival`. Returns whether any arrived at a crowd.
// The loads stand apart from the arithmetic, whose branches would make each wait for the last.
SHARED bool countHits(LayerSlots slots, uint4* places, GridInput input, LayerBins layer, global const float* edges,
                      global const uint* from, local uint4* memory) {
    uint4 phiBins[QUADS];
    FOR_OWN_QUADS (k) {
        places[k] = *quadOf(from + input.x, k);
        phiBins[k] = *quadOf(from + input.y, k);
    }
    askForPlane(slots, from + input.z);
    for (uint i = get_local_id(0); 8 * i < input.cellCount; i += GROUP_SIZE)
        memory[i] = 0;
    FOR_OWN_QUADS (k)
        measureQuad(input, layer, edges, quadOf(from + input.z, k), &places[k], &phiBins[k]);
    barrier(CLK_LOCAL_MEM_FENCE);

    local uint* counters = (local uint*)memory;
    uint anyArrival = 0;
    FOR_OWN_QUADS (k) {
        const float4 along = as_float4(places[k]);
        const uint4 bins =
            (uint4)(findBinByNearestEdge(layer.bins, edges, along.x), findBinByNearestEdge(layer.bins, edges, along.y),
                    findBinByNearestEdge(layer.bins, edges, along.z), findBinByNearestEdge(layer.bins, edges, along.w));
        uint4 cells = bins * input.phi.count + phiBins[k];
        if (slotsAt(k).x < slots.first || slotsAt(k).w >= slots.end) {
            cells = select(cells, (uint4)(input.cellCount - 1), slotsAt(k) >= slots.end);
            cells = select(cells, (uint4)(0), slotsAt(k) < slots.first);
        }
        const uint4 arrivals = (uint4)(countHit(counters, cells.x), countHit(counters, cells.y),
                                       countHit(counters, cells.z), countHit(counters, cells.w));
        anyArrival |= arrivals.x | arrivals.y | arrivals.z | arrivals.w;
        places[k] = cells << 16 | arrivals;
    }
    return anyArrival >= CROWDED;
}

// Slot 0 is at `firstRow`. The first cell starts after the padding, which the caller sees to.
SHARED void writeStarts(local const uint* words, uint firstRow, uint cellCount, global uint* starts) {
    if (cellCount % 4 == 0) { // then every layer's starts are aligned for wide stores
#pragma unroll 1
        for (uint i = get_local_id(0); i < cellCount / 4; i += GROUP_SIZE) {
            const uint2 two = ((local const uint2*)words)[i];
            storeLastTime((global uint4*)starts + i,
                          firstRow + (uint4)(two.x & 0xffff, two.x >> 16, two.y & 0xffff, two.y >> 16));
        }
    } else {
        for (uint cell = get_local_id(0); cell < cellCount; cell += GROUP_SIZE)
            starts[cell] = firstRow + ((local const ushort*)words)[cell];
    }
}

// Replaces the cells' starts in `memory` by a word for each sorted slot, whose low half is the slot that goes there.
// Hits arrived in their cells in any order, so each is ranked among its cell's; or, if a cell is crowded, all are
// sorted. The two ways share their barriers, since PoCL miscompiles barriers inside branches.
SHARED void orderHits(LayerSlots slots, uint4* places, bool crowded, local uint4* memory) {
    local uint* words = (local uint*)memory;
    local const ushort* starts = (local const ushort*)memory;
    FOR_OWN_QUADS (k) {
        const uint4 cells = places[k] >> 16;
        places[k] += (uint4)(starts[cells.x], starts[cells.y], starts[cells.z], starts[cells.w]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_QUADS (k)
        scatterQuad(words, places[k] & 0xffff, (places[k] & 0xffff0000) | slotsAt(k));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!crowded) {
        FOR_OWN_QUADS (k) {
            const uint4 keys = memory[quadAt(k)];
            places[k] = rankQuad(memory, quadAt(k), slots.quadCount, keys) << 16 | (keys & 0xffff);
        }
    }
    sortWords(words, crowded ? 4 * slots.quadCount : 0);
    if (!crowded) {
        FOR_OWN_QUADS (k)
            scatterQuad(words, places[k] >> 16, places[k]);
    }
}

// The padding belongs to other layers.
SHARED void storeHits(LayerSlots slots, int k, uint4 words, global uint* plane) {
    const uint4 at = slotsAt(k);
    global uint* to = plane + 4 * k * GROUP_SIZE;
    if (at.x >= slots.first && at.w < slots.end) {
        storeLastTime((global uint4*)to, words);
        return;
    }
    if (at.x >= slots.first && at.x < slots.end)
        to[0] = words.x;
    if (at.y >= slots.first && at.y < slots.end)
        to[1] = words.y;
    if (at.z >= slots.first && at.z < slots.end)
        to[2] = words.z;
    if (at.w >= slots.first && at.w < slots.end)
        to[3] = words.w;
}

// Gathers in local memory only, so that global reads and writes are both contiguous. Each plane is fetched while the
// one before it is written. Asking for it any earlier costs 1% on an H200.
SHARED void movePlanes(LayerSlots slots, local uint4* memory, global const uint* from, global uint* to, ulong stride,
                       uint planeCount) {
    local const uint* staged = (local const uint*)memory;
    uint4 words[QUADS];
    uint4 sources[QUADS];
    FOR_OWN_QUADS (k)
        words[k] = loadLastTime(quadOf(from, k));
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_QUADS (k)
        sources[k] = memory[quadAt(k)] & 0xffff;
    do {
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_QUADS (k)
            memory[quadAt(k)] = words[k];
        from += stride;
        if (--planeCount > 0) {
            FOR_OWN_QUADS (k)
                words[k] = loadLastTime(quadOf(from, k));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_QUADS (k) {
            const uint4 at = sources[k];
            storeHits(slots, k, (uint4)(staged[at.x], staged[at.y], staged[at.z], staged[at.w]), to);
        }
        to += stride;
    } while (planeCount > 0);
}

// `memory` holds a word for each slot, and half a word for each cell, whichever is more.
// The group size is not declared, because NVIDIA would then ignore the cap on registers.
kernel void sortLayerLocally(GridInput input, global const uint* restrict from,
                             global const uint* restrict segmentStarts, global const LayerBins* restrict layers,
                             global const float* restrict edges, global const uint* restrict launchOrder,
                             uint firstInOrder, global uint* restrict to, global uint* restrict cellStarts,
                             local uint4* memory) {
    local uint scanScratch[HAS_PTX ? 32 : GROUP_SIZE]; // whole warps need only an entry each
    local uint crowded;
    const uint self = get_local_id(0);
    const uint segment = launchOrder[firstInOrder + groupIndex()];
    const uint firstHit = segmentStarts[segment];
    const uint firstRow = firstHit - firstHit % SECTOR_WORDS;
    const uint endSlot = segmentStarts[segment + 1] - firstRow;
    const uint quadCount = (endSlot + 3) / 4;
    const LayerSlots slots = {firstHit - firstRow, endSlot, quadCount,
                              (quadCount + GROUP_SIZE - 1 - self) / GROUP_SIZE};
    from += firstRow + 4 * self;

    if (self == 0)
        crowded = 0;
    uint4 places[QUADS];
    if (countHits(slots, places, input, layers[segment % input.layerCount], edges, from, memory))
        atomic_or(&crowded, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    askForPlane(slots, from);

    scanCounters(memory, (input.cellCount + 7) / 8, scanScratch);
    cellStarts += (ulong)segment * input.cellCount;
    writeStarts((local const uint*)memory, firstRow, input.cellCount, cellStarts);
    if (self == 0)
        cellStarts[0] = firstHit;
    if (self == 0 && segment + 1 == input.segmentCount)
        cellStarts[input.cellCount] = input.hitCount;

    orderHits(slots, places, crowded, memory);
    movePlanes(slots, memory, from, to + firstRow + 4 * self, input.stride, input.planeCount);
}
