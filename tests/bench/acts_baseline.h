#pragma once

#include "compute/base/table/table.h"

#include <array>
#include <optional>
#include <set>

namespace seedbed::bench {

struct ActsRun {
    double oneCoreMs = 0;
    double allCoresMs = 0;                        ///< for each event, while every core has one
    std::set<std::array<std::uint64_t, 3>> seeds; ///< the ids of the bottom, middle and top hit
};

/// Runs $SEEDBED_ACTS_SEEDS on one event's hits, alone and then once on each core. Nothing if that is not set.
/// docs/developing.md says what the program reads and prints.
std::optional<ActsRun> runActs(const Table& hits);

} // namespace seedbed::bench
