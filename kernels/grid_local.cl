// The `local` strategy: one work-group sorts one layer of one event, of at most GROUP_SIZE × ITEMS hits, and each
// column is read once and written once.
//
// Work-item t owns hits t, t + GROUP_SIZE, … and keeps one word for each in a register. One array of local memory
// serves in turn as 16-bit counters, as the list of each cell's hits, and as the stage through which columns pass.
#include "kernels/grid_input.h"
#include "kernels/group_scan.h"

// Above this many hits in a cell, sorting the whole layer is quicker than ranking each hit among its cell's.
#define CROWDED 128

// Unrolling keeps the arrays in registers. Longer ones would not fit anyway, and a CPU would only compile for longer.
#define DO_NOT_UNROLL _Pragma("unroll 1")
#if ITEMS <= 32 && !defined(__x86_64__) && !defined(__aarch64__)
#define FOR_OWN_HITS(k, i)                                                                                             \
    UNROLL                                                                                                             \
    for (uint k = 0, i = get_local_id(0); k < ITEMS; ++k, i += GROUP_SIZE)                                             \
        if (i < count)
#else
#define FOR_OWN_HITS(k, i) for (uint k = 0, i = get_local_id(0); i < count; ++k, i += GROUP_SIZE)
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

// Turns each hit's `cell << 16 | arrival` in `place` into its row in the sorted layer. Hits arrived in any order, so
// each counts those of its cell that came before it in the input; or, if a cell is crowded, all are sorted.
// The two ways share their barriers, since PoCL miscompiles barriers inside branches.
SHARED void placeHits(uint* place, uint count, bool crowded, local uint* words) {
    local ushort* halves = (local ushort*)words;
    if (!crowded) {
        FOR_OWN_HITS (k, i) {
            const uint cell = place[k] >> 16;
            const uint start = halves[cell];
            place[k] = start << 16 | (halves[cell + 1] - start) << 8 | (place[k] & 0xff);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (crowded) {
        FOR_OWN_HITS (k, i)
            words[i] = place[k] = (place[k] & 0xffff0000) | i;
    } else {
        FOR_OWN_HITS (k, i)
            halves[(place[k] >> 16) + (place[k] & 0xff)] = i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    sortWords(words, crowded ? count : 0);
    if (crowded) {
        FOR_OWN_HITS (k, i)
            place[k] = findWord(words, count, place[k]);
    } else {
        FOR_OWN_HITS (k, i) {
            const uint start = place[k] >> 16;
            const uint end = start + (place[k] >> 8 & 0xff);
            place[k] = start;
            DO_NOT_UNROLL
            for (uint other = start; other < end; ++other)
                place[k] += halves[other] < i;
        }
    }
}

// Scatters in local memory only, so that global reads and writes are both contiguous. Each plane is fetched while the
// one before it is written.
SHARED void movePlanes(const uint* place, uint count, local uint* stage, global const uint* restrict from,
                       global uint* restrict to, ulong stride, uint planeCount) {
    uint word[ITEMS];
    FOR_OWN_HITS (k, i)
        word[k] = from[i];
    do {
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_HITS (k, i)
            stage[place[k]] = word[k];
        from += stride;
        if (--planeCount > 0) {
            FOR_OWN_HITS (k, i)
                word[k] = from[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_HITS (k, i)
            to[i] = stage[i];
        to += stride;
    } while (planeCount > 0);
}

// `words` holds the larger of the layer's hits and cellCount / 2 + 1.
kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
sortLayerLocally(GridInput input, global const uint* restrict from, global const uint* restrict segmentStarts,
                 global const LayerBins* restrict layers, global const float* restrict edges,
                 global const uint* restrict launchOrder, uint firstInOrder, global uint* restrict to,
                 global uint* restrict cellStarts, local uint* words) {
    local uint scanScratch[HAS_PTX ? 32 : GROUP_SIZE]; // whole warps need only an entry each
    local uint crowded;
    const uint segment = launchOrder[firstInOrder + groupIndex()];
    const uint first = segmentStarts[segment];
    const uint count = segmentStarts[segment + 1] - first;
    const LayerBins layer = layers[segment % input.layerCount];
    const uint counterWords = input.cellCount / 2 + 1;
    from += first;

    for (uint i = get_local_id(0); i < counterWords; i += GROUP_SIZE)
        words[i] = 0;
    if (get_local_id(0) == 0)
        crowded = 0;

    // The loads stand apart from the arithmetic, whose branches would make each wait for the last.
    uint place[ITEMS];
    uint phiBin[ITEMS];
    FOR_OWN_HITS (k, i) {
        place[k] = from[input.x + i];
        phiBin[k] = from[input.y + i];
    }
    FOR_OWN_HITS (k, i) {
        const float x = as_float(place[k]) - input.beam.x;
        const float y = as_float(phiBin[k]) - input.beam.y;
        place[k] = layer.alongR ? as_uint(radiusOf(x, y)) : from[input.z + i];
        phiBin[k] = findPhiBin(input.phi, edges, azimuthOf(x, y));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_HITS (k, i) {
        const uint cell = findBin(layer.bins, edges, as_float(place[k])) * input.phi.count + phiBin[k];
        const uint shift = cell % 2 * 16;
        const uint arrival = atomic_add(words + cell / 2, 1u << shift) >> shift & 0xffff;
        if (arrival == CROWDED)
            atomic_or(&crowded, 1);
        place[k] = cell << 16 | arrival;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    scanCounters(words, counterWords, scanScratch);
    local ushort* halves = (local ushort*)words;
    cellStarts += (ulong)segment * input.cellCount;
    const uint startCount = input.cellCount + (segment + 1 == input.segmentCount);
    for (uint cell = get_local_id(0); cell < startCount; cell += GROUP_SIZE)
        cellStarts[cell] = first + halves[cell];

    placeHits(place, count, crowded, words);
    movePlanes(place, count, words, from, to + first, input.stride, input.planeCount);
}
