// A radix sort for CPUs. One pass scatters the pairs into buckets by their highest digit. Each bucket is then sorted by
// its lower digits while it stays in one core's cache. A work-item is alone in its group.
#include "kernels/base/primitives/runs.h"

#define MOST_DIGIT_BITS 11
#define MOST_TO_INSERT 32

typedef struct {
    global WORD* keys;
    global uint* values;
} Pairs;

SHARED void tally(global const WORD* keys, Run run, uint shift, uint mask, uint* counts) {
    for (uint digit = 0; digit <= mask; ++digit)
        counts[digit] = 0;
    for (size_t i = run.begin; i < run.end; ++i)
        ++counts[(keys[i] >> shift) & mask];
}

/// Asks for the cache line after the one being filled. OpenCL's own prefetch does nothing on PoCL.
SHARED void prefetchNextLine(global const void* written) {
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
    __builtin_prefetch((const void*)((size_t)written + 64), 1);
#endif
}

SHARED void scatter(global const WORD* keys, global const uint* values, Run run, uint shift, uint mask, uint* next,
                    Pairs to, bool toIsCached) {
    for (size_t i = run.begin; i < run.end; ++i) {
        const WORD key = keys[i];
        const uint place = next[(key >> shift) & mask]++;
        to.keys[place] = key;
        to.values[place] = values ? values[i] : (uint)i;
        if (!toIsCached) {
            prefetchNextLine(to.keys + place);
            prefetchNextLine(to.values + place);
        }
    }
}

GROUP_KERNEL void countDigits(global const WORD* keys, ulong count, ulong runLength, uint runs, uint shift, uint mask,
                              global uint* counts) {
    uint own[1 << MOST_DIGIT_BITS];
    tally(keys, ownRun(count, runLength), shift, mask, own);
    for (uint digit = 0; digit <= mask; ++digit)
        counts[digit * runs + groupIndex()] = own[digit];
}

GROUP_KERNEL void moveByDigit(global const WORD* keys, global const uint* values, ulong count, ulong runLength,
                              uint runs, uint shift, uint mask, global const uint* starts, global WORD* keysOut,
                              global uint* valuesOut) {
    uint next[1 << MOST_DIGIT_BITS];
    for (uint digit = 0; digit <= mask; ++digit)
        next[digit] = starts[digit * runs + groupIndex()];
    const Pairs to = {keysOut, valuesOut};
    scatter(keys, values, ownRun(count, runLength), shift, mask, next, to, false);
}

SHARED void sortByInsertion(Pairs pairs, uint size) {
    for (uint i = 1; i < size; ++i) {
        const WORD key = pairs.keys[i];
        const uint value = pairs.values[i];
        uint place = i;
        for (; place > 0 && pairs.keys[place - 1] > key; --place) {
            pairs.keys[place] = pairs.keys[place - 1];
            pairs.values[place] = pairs.values[place - 1];
        }
        pairs.keys[place] = key;
        pairs.values[place] = value;
    }
}

/// Sorts in place, lowest digit first, passing over the bits in which all keys agree.
SHARED void sortByDigits(Pairs bucket, uint size, Pairs spare) {
    WORD differing = 0;
    for (uint i = 0; i < size; ++i)
        differing |= bucket.keys[i] ^ bucket.keys[0];
    // More counters than keys would cost more than they save.
    const uint widest = min(32 - clz(size), (uint)MOST_DIGIT_BITS);
    const Run all = {0, size};
    Pairs from = bucket;
    Pairs to = spare;
    while (differing != 0) {
        const uint shift = popcount(~differing & (differing - 1));
        const uint bitsLeft = WORD_BITS - clz(differing) - shift;
        const uint passesLeft = (bitsLeft + widest - 1) / widest;
        const uint mask = (1U << ((bitsLeft + passesLeft - 1) / passesLeft)) - 1;
        uint next[1 << MOST_DIGIT_BITS];
        tally(from.keys, all, shift, mask, next);
        for (uint digit = 0, start = 0; digit <= mask; ++digit) {
            const uint inDigit = next[digit];
            next[digit] = start;
            start += inDigit;
        }
        scatter(from.keys, from.values, all, shift, mask, next, to, true);
        const Pairs scattered = to;
        to = from;
        from = scattered;
        differing &= ~((WORD)mask << shift);
    }
    if (from.keys == bucket.keys)
        return;
    for (uint i = 0; i < size; ++i) {
        bucket.keys[i] = spare.keys[i];
        bucket.values[i] = spare.values[i];
    }
}

/// A work-item sorts the buckets that start in its run. They all use the same spare room, which stays in the cache.
GROUP_KERNEL void sortBuckets(global WORD* keys, global uint* values, ulong count, ulong runLength, uint runs,
                              uint mask, global const uint* starts, global WORD* spareKeys, global uint* spareValues) {
    const Run run = ownRun(count, runLength);
    size_t room = count;
    for (uint digit = 0; digit <= mask; ++digit) {
        const size_t start = starts[digit * runs];
        if (start < run.begin || start >= run.end)
            continue;
        room = min(room, start);
        const uint size = (digit < mask ? starts[(digit + 1) * runs] : count) - start;
        const Pairs bucket = {keys + start, values + start};
        const Pairs spare = {spareKeys + room, spareValues + room};
        if (size <= MOST_TO_INSERT)
            sortByInsertion(bucket, size);
        else
            sortByDigits(bucket, size, spare);
    }
}
