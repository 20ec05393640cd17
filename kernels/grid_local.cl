// The `local` strategy: one work-group sorts one layer of one event, of at most GROUP_SIZE × ITEMS hits, and each
// column is read once and written once.
//
// Work-item t owns hits t, t + GROUP_SIZE, … and keeps one word for each in a register. One array of local memory
// serves in turn as 16-bit counters, as the hits' keys by cell, and as the stage through which columns pass.
#include "kernels/grid_input.h"
#include "kernels/group_scan.h"

// Above this many hits in a cell, sorting the whole layer is quicker than ranking each hit among its cell's.
#define CROWDED 128

// Unrolling keeps the arrays in registers. Longer ones would not fit anyway, and a CPU would only compile for longer.
// Comparing k with `own`, and not each hit's index with the count, saves a register for each hit.
#if ITEMS <= 32 && !defined(__x86_64__) && !defined(__aarch64__)
#define FOR_OWN_HITS(k)                                                                                                \
    UNROLL                                                                                                             \
    for (int k = 0; k < ITEMS; ++k)                                                                                    \
        if (k < own)
#else
#define FOR_OWN_HITS(k) for (int k = 0; k < own; ++k)
#endif

// Turns counts, two in a word, into starts. An odd run for each work-item avoids bank conflicts.
SHARED void scanCounters(local uint* words, uint wordCount, local uint* scratch) {
    const uint run = (wordCount + GROUP_SIZE - 1) / GROUP_SIZE | 1;
    const uint first = get_local_id(0) * run;
    const uint end = min(first + run, wordCount);
    uint pair = 0;
    for (uint i = first; i < end; ++i)
        pair += words[i];
    uint total;
    uint start = groupExclusiveScan((pair & 0xffff) + (pair >> 16), scratch, &total);
    for (uint i = first; i < end; ++i) {
        const uint counts = words[i];
        words[i] = start * 0x10001 + (counts << 16);
        start += (counts & 0xffff) + (counts >> 16);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

SHARED void writeStarts(local const uint* words, uint first, uint cellCount, global uint* starts) {
    if (cellCount % 4 == 0) { // then every layer's starts are aligned for wide stores
        for (uint i = get_local_id(0); i < cellCount / 4; i += GROUP_SIZE) {
            const uint2 two = ((local const uint2*)words)[i];
            ((global uint4*)starts)[i] = first + (uint4)(two.x & 0xffff, two.x >> 16, two.y & 0xffff, two.y >> 16);
        }
    } else {
        for (uint cell = get_local_id(0); cell < cellCount; cell += GROUP_SIZE)
            starts[cell] = first + ((local const ushort*)words)[cell];
    }
}

// A bitonic network whose comparisons all point one way, so that it sorts any count without padding.
SHARED void sortWords(local uint* words, uint count) {
    uint size = 2;
    uint gap = 1;
    do {
        for (uint pair = get_local_id(0); pair < count; pair += GROUP_SIZE) {
            const uint low = 2 * pair - (pair & (gap - 1));
            const uint high = low ^ (2 * gap == size ? size - 1 : gap);
            if (high < count) {
                const uint a = words[low];
                const uint b = words[high];
                words[low] = min(a, b);
                words[high] = max(a, b);
            }
        }
        size *= gap == 1 ? 2 : 1;
        gap = (gap == 1 ? size : gap) / 2;
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (size < 2 * count);
}

SHARED uint findWord(local const uint* sorted, uint count, uint word) {
    uint place = 0;
    for (uint step = 0x80000000u >> clz(count); step > 0; step /= 2)
        place += place + step < count && sorted[place + step] <= word ? step : 0;
    return place;
}

// A hit's key is its cell, then its index. Rising keys are the wanted order.
SHARED uint keyOf(uint place, int k) {
    return (place & 0xffff0000) | ((uint)get_local_id(0) + k * GROUP_SIZE);
}

// Counts the keys below this one, four at a time, from its cell's start. Other cells' keys are in order already.
SHARED uint rankKey(local const uint4* keys, uint start, uint key) {
    uint rank = start & ~3u;
    uint4 four;
    keys += start / 4;
    do {
        four = *keys++;
        rank += (four.x < key) + (four.y < key) + (four.z < key) + (four.w < key);
    } while (four.w <= (key | 0xffff));
    return rank;
}

// Turns each hit's `cell << 16 | arrival` in `place` into its row in the sorted layer. Hits arrived in their cells in
// any order, so each is ranked among its cell's; or, if a cell is crowded, all are sorted.
// The two ways share their barriers, since PoCL miscompiles barriers inside branches.
SHARED void placeHits(uint* place, int own, uint count, bool crowded, local uint* words) {
    uint start[ITEMS];
    FOR_OWN_HITS (k)
        start[k] = ((local ushort*)words)[place[k] >> 16];
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_HITS (k) {
        const uint key = keyOf(place[k], k);
        words[start[k] + (place[k] & 0xffff)] = key;
        place[k] = key;
    }
    if (get_local_id(0) < 4)
        words[count + get_local_id(0)] = UINT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    sortWords(words, crowded ? count : 0);
    if (crowded) {
        FOR_OWN_HITS (k)
            place[k] = findWord(words, count, place[k]);
    } else {
        FOR_OWN_HITS (k)
            place[k] = rankKey((local uint4*)words, start[k], place[k]);
    }
}

// Scatters in local memory only, so that global reads and writes are both contiguous. Each plane is fetched while the
// one before it is written. `from` and `to` point at this work-item's first hit.
SHARED void movePlanes(const uint* place, int own, local uint* stage, global const uint* from, global uint* to,
                       ulong stride, uint planeCount) {
    local const uint* staged = stage + get_local_id(0);
    uint word[ITEMS];
    FOR_OWN_HITS (k)
        word[k] = from[k * GROUP_SIZE];
    do {
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_HITS (k)
            stage[place[k]] = word[k];
        from += stride;
        if (--planeCount > 0) {
            FOR_OWN_HITS (k)
                word[k] = from[k * GROUP_SIZE];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_HITS (k)
            to[k * GROUP_SIZE] = staged[k * GROUP_SIZE];
        to += stride;
    } while (planeCount > 0);
}

// `memory` holds the larger of the layer's hits + 4 and (cellCount + 1) / 2, in words, rounded up.
// The group size is not declared, because NVIDIA would then ignore the cap on registers.
kernel void sortLayerLocally(GridInput input, global const uint* restrict from,
                             global const uint* restrict segmentStarts, global const LayerBins* restrict layers,
                             global const float* restrict edges, global const uint* restrict launchOrder,
                             uint firstInOrder, global uint* restrict to, global uint* restrict cellStarts,
                             local uint4* memory) {
    local uint* words = (local uint*)memory;
    local uint scanScratch[HAS_PTX ? 32 : GROUP_SIZE]; // whole warps need only an entry each
    local uint crowded;
    const uint segment = launchOrder[firstInOrder + groupIndex()];
    const uint first = segmentStarts[segment];
    const uint count = segmentStarts[segment + 1] - first;
    const LayerBins layer = layers[segment % input.layerCount];
    const uint counterWords = (input.cellCount + 1) / 2;
    const int own = (count + GROUP_SIZE - 1 - (uint)get_local_id(0)) / GROUP_SIZE;
    from += first + get_local_id(0);

    for (uint i = get_local_id(0); 4 * i < counterWords; i += GROUP_SIZE)
        memory[i] = 0;
    if (get_local_id(0) == 0)
        crowded = 0;

    // The loads stand apart from the arithmetic, whose branches would make each wait for the last.
    uint place[ITEMS];
    uint phiBin[ITEMS];
    FOR_OWN_HITS (k) {
        place[k] = (from + input.x)[k * GROUP_SIZE];
        phiBin[k] = (from + input.y)[k * GROUP_SIZE];
    }
    FOR_OWN_HITS (k) {
        const float x = as_float(place[k]) - input.beam.x;
        const float y = as_float(phiBin[k]) - input.beam.y;
        place[k] = layer.alongR ? as_uint(radiusOf(x, y)) : (from + input.z)[k * GROUP_SIZE];
        phiBin[k] = findPhiBin(input.phi, edges, azimuthOf(x, y));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint latest = 0;
    FOR_OWN_HITS (k) {
        const uint cell = findBin(layer.bins, edges, as_float(place[k])) * input.phi.count + phiBin[k];
        const uint shift = cell % 2 * 16;
        const uint arrival = atomic_add(words + cell / 2, 1u << shift) >> shift & 0xffff;
        latest = max(latest, arrival);
        place[k] = cell << 16 | arrival;
    }
    if (latest >= CROWDED)
        atomic_or(&crowded, 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    scanCounters(words, counterWords, scanScratch);
    writeStarts(words, first, input.cellCount, cellStarts + (ulong)segment * input.cellCount);
    if (get_local_id(0) == 0 && segment + 1 == input.segmentCount)
        cellStarts[(ulong)input.segmentCount * input.cellCount] = input.hitCount;

    placeHits(place, own, count, crowded, words);
    movePlanes(place, own, words, from, to + first + get_local_id(0), input.stride, input.planeCount);
}
