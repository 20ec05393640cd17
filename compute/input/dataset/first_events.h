#pragma once

#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// The first of the events, until they have so many hits.
inline EventRange firstEventsWith(std::uint64_t enoughHits, const Dataset& data, EventRange events) {
    EventRange first{events.first, events.first};
    for (std::uint64_t hits = 0; first.end < events.end && hits < enoughHits; ++first.end)
        hits += data.events[first.end].hitCount;
    return first;
}

} // namespace seedbed
