#pragma once

#include "compute/base/core/error.h"
#include "compute/stages/outside/settings.h"

namespace seedbed {

/// Seedbed's cuts say nothing of why another program lost a particle. Throws InputError for such results.
inline void requireOwnSearch(const Study& study, bool ofTracks) {
    if (const std::string why = whyLossesAreUnknown(study, ofTracks); !why.empty())
        throw InputError(why, "To see which particles those are, compare its result with Seedbed's own");
}

} // namespace seedbed
