#pragma once

#include "compute/stages/seeding/seed_picture.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/match.h"
#include "compute/stages/truth/settings.h"

namespace seedbed {

namespace stages {
inline constexpr StageId evidence{"evidence"};
inline constexpr StageId owners{"owners"};
inline constexpr StageId matching{"matching"};
} // namespace stages

namespace tables {
inline constexpr TableId seeds{stages::matching, "seeds"};
inline constexpr TableId particles{stages::truth, "particles"};
} // namespace tables

template <class Backend>
const TruthIndex<Backend>& truthIndexOf(Batch<Backend>& batch) {
    return batch.keep(stages::input, [&] { return indexTruth(batch.backend(), batch.data(), batch.events()); });
}

/// As eventsLeftOut().
template <class Backend>
const std::vector<bool>& leftOutOf(Batch<Backend>& batch) {
    return batch.keep(stages::select, [&] {
        return eventsLeftOut(batch.study(), batch.data(), batch.events(), selectedHits(batch).segments);
    });
}

template <class Backend>
const HitOwners<Backend>& hitOwnersOf(Batch<Backend>& batch) {
    return batch.keep(stages::owners,
                      [&] { return ownersOfHits(batch.backend(), truthIndexOf(batch), gridOf(batch).hits); });
}

template <class Backend>
const SeedMatch<Backend>& seedMatchOf(Batch<Backend>& batch) {
    return batch.keep(stages::matching, [&] {
        return matchSeeds(batch.backend(), truthIndexOf(batch), hitOwnersOf(batch), gridOf(batch).hits.segments,
                          sortedSeeds(batch));
    });
}

Picture drawSeeds(Pipeline& pipeline, const SeedView& view);

} // namespace seedbed
