#pragma once

#include "compute/stages/truth/figures.h"
#include "compute/stages/truth/targets.h"
#include "compute/stages/truth/truth_index.h"
#include "kernels/stages/seeding/seed.h"

namespace seedbed {

/// The seeds of a batch.
struct SeedsToMatch {
    std::vector<shared::Seed> seeds;        ///< may be left out if no event has truth, as may the next
    Column hitIds;                          ///< of the rows that they name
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
TruthMatch matchTruth(const TruthIndex& index, const SeedsToMatch& seeds, const TruthCuts& cuts);

} // namespace seedbed
