#pragma once

#include "compute/input/events/raw_event.h"

namespace seedbed {

/// Throws InputError if the particles that `file` gave these events are those of others, or break off partway. It may
/// omit some of those that made hits, as many files omit secondaries.
void requireParticlesOfHits(std::span<const RawEvent> events, const std::string& file);

} // namespace seedbed
