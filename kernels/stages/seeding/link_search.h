// What the host tells the links kernels, and what they keep for each hit.
#pragma once

#include "kernels/base/core/numbers.h"
#include "kernels/stages/seeding/link_rules.h"

SHARED_BEGIN

typedef struct LinkSearch {
    ulong x; ///< this and the next two are the words at which the hits' planes start
    ulong y;
    ulong z;
    Planes ids;
    uint segmentCount;
    uint layerCount;
    uint cellCount; ///< in a layer
    Bins phi;
    Beam beam;
    LinkCuts cuts;
} LinkSearch;
SHARED_SIZE(LinkSearch, 112);

/// The best pair that a hit has seen so far.
typedef struct LinkChoice {
    uint below; ///< NO_LINK if no pair has passed
    uint above;
    float kink;
} LinkChoice;
SHARED_SIZE(LinkChoice, 12);

SHARED_END
