#pragma once

#include "kernels/stages/truth/owners.h"

SHARED_BEGIN

/// The lowest of a hit's owners. The places after the particles' are those of an unlabelled hit, and then of
/// each event's noise.
SHARED uint particleOfHit(uint owners, GLOBAL const uint* lists, uint particleCount, uint event) {
    if (owners == NOBODY || owners == UNLABELLED)
        return particleCount + (owners == NOBODY ? 1 + event : 0);
    return firstOwnerFrom(0, owners, lists);
}

SHARED_END
