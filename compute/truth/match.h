#pragma once

#include "compute/dataset/dataset.h"
#include "compute/truth/figures.h"
#include "compute/truth/targets.h"

namespace seedbed {

/// The seeds of a batch, by the ids of their hits.
struct SeedIds {
    Table ids;                              ///< `bottom`, `middle` and `top`
    std::vector<std::uint32_t> eventStarts; ///< each event's first seed, then the number of seeds
};

struct TruthMatch {
    Column isTrue;      ///< for each seed; missing if it is unknown
    Column particleIds; ///< for each seed; missing unless it is true
    Table particles;    ///< the `particles` table
    TruthFigures figures;
};

bool hasTruth(const Dataset& data);

Schema particlesSchema();

/// Says whose each seed is. An event without truth has no particles, and its seeds are unknown.
TruthMatch matchTruth(const Dataset& data, EventRange events, const SeedIds& seeds, const TruthCuts& cuts);

} // namespace seedbed
