// SplitMix64 (Steele, Lea and Flood, 2014), which needs no state but a counter.
#pragma once

#include "kernels/base/core/portable.h"

SHARED_BEGIN

#define RANDOM_STEP 0x9e3779b97f4a7c15UL

SHARED ulong scramble(ulong bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9UL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebUL;
    return bits ^ bits >> 31;
}

/// Random bits that depend on both arguments.
SHARED ulong mixKey(ulong state, ulong key) {
    return scramble(scramble(state + RANDOM_STEP) + key);
}

SHARED_END
