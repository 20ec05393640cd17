#pragma once

#include "kernels/base/core/portable.h"

SHARED_BEGIN

/// Three hits that may begin a track, as rows of the grid's hits.
typedef struct Seed {
    uint bottom;
    uint middle;
    uint top;
    uint length;  ///< the hits in its chain; 3 for a triplet
    float weight; ///< this and the next two are NaN for links
    float pt;     ///< infinite for a straight line, and NaN without a field
    float d0;     ///< as the cut and the weight take it
} Seed;
SHARED_SIZE(Seed, 28);

/// What the truth says of a seed's hits, or a track's.
enum MatchKind { UnknownMatch, FakeMatch, TrueMatch };

SHARED_END
