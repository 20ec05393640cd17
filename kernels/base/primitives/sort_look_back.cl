// A radix sort for NVIDIA that reads and writes each pair once for each byte of its key (Adinets and Merrill's
// Onesweep). A warp owns a stretch of the tile, and the first DIGITS work-items each look back for one digit.
#include "kernels/base/primitives/sort_board.h"

#define MOST_PASSES (WORD_BITS / DIGIT_BITS)
#define WARPS (GROUP_SIZE / WARP_SIZE)

SHARED void tallyKey(local uint (*counts)[DIGITS], WORD key, uint passes) {
    UNROLL
    for (uint pass = 0; pass < MOST_PASSES; ++pass)
        if (pass < passes)
            atomic_inc(&counts[pass][digitOf(key, pass)]);
}

/// Finds where each digit starts, for every pass. Prefix sums add, so each group adds those of its own run.
GROUP_KERNEL void findDigitStarts(global const WORD* restrict keys, ulong count, ulong runLength, uint passes,
                                  uint tiles, global uint* boards) {
    local uint counts[MOST_PASSES][DIGITS];
    local uint scratch[GROUP_SIZE];
    const uint item = get_local_id(0);
    const Run run = ownRun(count, runLength);
    for (uint i = item; i < MOST_PASSES * DIGITS; i += GROUP_SIZE)
        counts[i / DIGITS][i % DIGITS] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t i = run.begin + 4 * item; i + 4 <= run.end; i += 4 * GROUP_SIZE) {
        const Quad quad = loadQuad(keys, i, run.end);
        tallyKey(counts, quad.x, passes);
        tallyKey(counts, quad.y, passes);
        tallyKey(counts, quad.z, passes);
        tallyKey(counts, quad.w, passes);
    }
    if (item < run.end % 4)
        tallyKey(counts, keys[run.end - 1 - item], passes);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint pass = 0; pass < passes; ++pass) {
        uint total;
        const uint start = groupExclusiveScan(item < DIGITS ? counts[pass][item] : 0, scratch, &total);
        if (item < DIGITS)
            atomic_add(&boardOf(boards, tiles, pass).digitStarts[item], start);
    }
}

typedef struct {
    union {
        WORD keys[TILE_SIZE];
        uint values[TILE_SIZE];
    } ordered;
    uint next[WARPS][DIGITS]; ///< each warp's count of a digit, and later its next place in `ordered`
    int offsets[DIGITS];      ///< from a place in `ordered` to one in the output
    uint taken;
} TileMemory;

/// A bit for each lane with the same digit, from one vote on each of the digit's bits.
SHARED uint lanesWithDigit(uint digit) {
    uint lanes = ~0U;
    UNROLL
    for (uint bit = 0; bit < DIGIT_BITS; ++bit) {
        uint agreeing;
        __asm__ volatile("{ .reg .pred set; and.b32 %0, %1, %2; setp.ne.u32 set, %0, 0;"
                         "  vote.sync.ballot.b32 %0, set, 0xffffffff; @!set not.b32 %0, %0; }"
                         : "=r"(agreeing)
                         : "r"(digit), "r"(1U << bit));
        lanes &= agreeing;
    }
    return lanes;
}

/// Gives each lane the next place for its digit, in the lanes' order.
SHARED uint claimPlace(local uint* next, uint digit) {
    const uint peers = lanesWithDigit(digit);
    const uint last = 31 - clz(peers);
    const uint below = popcount(peers & ((1U << warpLane()) - 1));
    uint start = 0;
    if (warpLane() == last)
        start = atomic_add(&next[digit], below + 1);
    return warpRead(start, last) + below;
}

/// Turns the warps' counts into their first places, and publishes the tile's. Returns the start and the count of
/// this work-item's digit.
SHARED uint2 layOutDigits(Pass pass, uint tile, local TileMemory* memory) {
    const uint digit = get_local_id(0);
    uint count = 0;
    if (digit < DIGITS) {
        UNROLL
        for (uint warp = 0; warp < WARPS; ++warp)
            count += memory->next[warp][digit];
        pass.board.statuses[tile * DIGITS + digit] = TileHasTotal << STATE_SHIFT | count;
    }
    uint total;
    const uint start = groupExclusiveScan(count, memory->ordered.values, &total);
    if (digit < DIGITS) {
        uint place = start;
        UNROLL
        for (uint warp = 0; warp < WARPS; ++warp) {
            const uint inWarp = memory->next[warp][digit];
            memory->next[warp][digit] = place;
            place += inWarp;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return (uint2)(start, count);
}

SHARED void findOffsets(Pass pass, uint tile, uint2 startAndCount, local TileMemory* memory) {
    const uint digit = get_local_id(0);
    if (digit < DIGITS) {
        const uint digitStart = pass.board.digitStarts[digit];
        const uint before = countBefore(pass, tile, digit);
        pass.board.statuses[tile * DIGITS + digit] = (uint)TileHasPrefix << STATE_SHIFT | (before + startAndCount.y);
        memory->offsets[digit] = digitStart + before - startAndCount.x;
    }
}

/// As digitOf, but the compiler cannot tell, and so does not hold a second register for each key.
SHARED uint digitAgain(WORD key, uint pass) {
    uint digit;
#if WORD_BITS == 64
    __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(digit) : "r"((uint)key), "r"((uint)(key >> 32)), "r"(pass));
    return digit % DIGITS;
#else
    __asm__("prmt.b32 %0, %1, 0, %2;" : "=r"(digit) : "r"(key), "r"(0x4440 | pass));
    return digit;
#endif
}

/// A work-item's items are `first + k * stride`. Those at or past `first + left` are missing from the last tile.
typedef struct {
    uint first;
    int stride;
    int left;
} Share;

SHARED bool holds(Share share, int k) {
    return k * share.stride < share.left;
}

SHARED void loadValues(Pass pass, Share share, uint* values) {
    if (pass.values) {
        UNROLL
        for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k)
            values[k] = holds(share, k) ? (pass.values + share.first)[k * share.stride] : 0;
    } else {
        UNROLL
        for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k)
            values[k] = share.first + k * share.stride;
    }
}

/// Notes each key's digit, four to a register, for storeValues.
SHARED void storeKeys(Pass pass, Share share, local const TileMemory* memory, uint* digits) {
    UNROLL
    for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k) {
        const WORD key = (memory->ordered.keys + share.first)[k * share.stride];
        const uint digit = digitAgain(key, pass.number);
        digits[k / 4] += digit << (k % 4 * DIGIT_BITS);
        if (holds(share, k))
            (pass.keysOut + share.first + memory->offsets[digit])[k * share.stride] = key;
    }
}

SHARED void storeValues(Pass pass, Share share, local const TileMemory* memory, const uint* digits) {
    UNROLL
    for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k) {
        const int offset = memory->offsets[digitAgain(digits[k / 4], k % 4)];
        if (holds(share, k))
            (pass.valuesOut + share.first + offset)[k * share.stride] =
                (memory->ordered.values + share.first)[k * share.stride];
    }
}

/// `whole` is a constant in each call, so that only the last tile pays for checks. Its missing keys sort last.
SHARED void moveTile(Pass pass, uint tile, uint count, bool whole, local TileMemory* memory) {
    const uint item = get_local_id(0);
    const uint first = tile * TILE_SIZE + warpIndex() * WARP_SIZE * ITEMS_PER_WORK_ITEM + warpLane();
    const Share input = {first, WARP_SIZE, whole ? INT_MAX : (int)(count - first)};
    const Share output = {item, GROUP_SIZE, whole ? INT_MAX : (int)(count - tile * TILE_SIZE - item)};
    local uint* next = memory->next[warpIndex()];

    WORD keys[ITEMS_PER_WORK_ITEM];
    UNROLL
    for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k)
        keys[k] = holds(input, k) ? (pass.keys + first)[k * WARP_SIZE] : ~(WORD)0;
    UNROLL
    for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k)
        atomic_inc(&next[digitOf(keys[k], pass.number)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint2 startAndCount = layOutDigits(pass, tile, memory);

    uint places[ITEMS_PER_WORK_ITEM];
    UNROLL
    for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k) {
        places[k] = claimPlace(next, digitAgain(keys[k], pass.number));
        memory->ordered.keys[places[k]] = keys[k];
    }
    // The values arrive during the look-back. Loading them after the keys are stored took 14% longer on an H200.
    uint values[ITEMS_PER_WORK_ITEM];
    loadValues(pass, input, values);
    findOffsets(pass, tile, startAndCount, memory);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint digits[(ITEMS_PER_WORK_ITEM + 3) / 4] = {0};
    storeKeys(pass, output, memory, digits);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int k = 0; k < ITEMS_PER_WORK_ITEM; ++k)
        memory->ordered.values[places[k]] = values[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    storeValues(pass, output, memory, digits);
}

GROUP_KERNEL void moveTiles(global const WORD* restrict keys, global const uint* restrict values, uint count,
                            uint passNumber, uint tiles, uint patience, global uint* boards,
                            global WORD* restrict keysOut, global uint* restrict valuesOut) {
    local TileMemory memory;
    const Pass pass = {keys, values, keysOut, valuesOut, boardOf(boards, tiles, passNumber), passNumber, patience};
    UNROLL
    for (uint digit = 0; digit < DIGITS; digit += WARP_SIZE)
        memory.next[warpIndex()][digit + warpLane()] = 0;
    const uint tile = takeTile(pass.board.tickets, &memory.taken);
    if (tile + 1 < tiles)
        moveTile(pass, tile, count, true, &memory);
    else
        moveTile(pass, tile, count, false, &memory);
}
