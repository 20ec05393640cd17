// What the primitives' kernels share. The input is cut into runs, and a work-group of GROUP_SIZE owns one. Items are
// of type WORD.
#pragma once

#include "kernels/base/core/portable.h"

#define JOIN_TOKENS(a, b) a##b
#define JOINED(a, b) JOIN_TOKENS(a, b)
#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))

typedef JOINED(WORD, 4) Quad;

typedef struct {
    size_t begin;
    size_t end;
} Run;

SHARED Run ownRun(ulong count, ulong runLength) {
    const Run run = {groupIndex() * runLength, min((groupIndex() + 1) * runLength, count)};
    return run;
}

/// The four items from `first`, a multiple of 4, in one access. Those from `end` on read as 0.
SHARED Quad loadQuad(global const WORD* items, size_t first, size_t end) {
    if (first + 4 <= end)
        return *(global const Quad*)(items + first);
    return (Quad)(first < end ? items[first] : 0, first + 1 < end ? items[first + 1] : 0,
                  first + 2 < end ? items[first + 2] : 0, 0);
}

SHARED void storeQuad(Quad quad, global WORD* items, size_t first, size_t end) {
    if (first + 4 <= end) {
        *(global Quad*)(items + first) = quad;
        return;
    }
    if (first < end)
        items[first] = quad.x;
    if (first + 1 < end)
        items[first + 1] = quad.y;
    if (first + 2 < end)
        items[first + 2] = quad.z;
}

SHARED WORD quadSum(Quad quad) {
    return quad.x + quad.y + quad.z + quad.w;
}

SHARED Quad quadScan(Quad quad) {
    return (Quad)(0, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
}
