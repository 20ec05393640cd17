// Hints to a GPU's cache. They change no value, and do nothing where they cannot be said.
#pragma once

#include "kernels/base/core/portable.h"

/// Loads words that will not be wanted again, so that they are the first to leave the cache.
SHARED uint4 loadLastTime(global const uint4* from) {
#if HAS_PTX
    uint x, y, z, w;
    __asm__ volatile("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : "l"(from));
    return (uint4)(x, y, z, w);
#else
    return *from;
#endif
}

/// The same for a store.
SHARED void storeLastTime(global uint4* to, uint4 words) {
#if HAS_PTX
    __asm__ volatile("st.global.cs.v4.u32 [%4], {%0, %1, %2, %3};"
                     :
                     : "r"(words.x), "r"(words.y), "r"(words.z), "r"(words.w), "l"(to)
                     : "memory");
#else
    *to = words;
#endif
}

/// The words that one request brings.
#define SECTOR_WORDS 8

/// Starts to bring a word's sector into the cache that all compute units share.
SHARED void askForSector(global const uint* word) {
#if HAS_PTX
    __asm__ volatile("prefetch.global.L2 [%0];" : : "l"(word));
#endif
}
