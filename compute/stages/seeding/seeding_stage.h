#pragma once

#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/outside/outside_stage.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/outside_seeds.h"
#include "compute/stages/seeding/row_settings.h"
#include "compute/stages/seeding/seed_sort.h"
#include "compute/stages/seeding/settings.h"

namespace seedbed {

namespace jobs {
inline const Job booklet{"booklet", "Find seeds: three hits that could be the start of a track"};
} // namespace jobs

namespace tables {
inline constexpr TableId middles{stages::seeding, "middles"};
inline constexpr TableId eventsWithSeeds{stages::sorting, "events"};
inline constexpr TableId rows{stages::sorting, "rows"};
} // namespace tables

/// Those of `input.seeds`, which must be set.
inline std::vector<Seed> outsideSeedsOf(Pipeline& batch) {
    return seedsOfLists(outsideListsOf(batch, ResultKind::Seeds), batch.data().beam, fieldOf(batch.study()));
}

template <class Backend>
const FoundSeeds<Backend>& foundSeeds(Batch<Backend>& batch) {
    return batch.keep(stages::seeding, [&] {
        if (hasOutsideSeeds(batch.study()))
            return asFoundSeeds(batch.backend(), outsideSeedsOf(batch), gridOf(batch).hits.segments);
        return findSeeds(batch.backend(), gridOf(batch), batch.data(), batch.study(), batch.stopToken());
    });
}

template <class Backend>
const SortedSeeds<Backend>& sortedSeeds(Batch<Backend>& batch) {
    return batch.keep(stages::sorting,
                      [&] { return sortSeeds(batch.backend(), gridOf(batch).hits, foundSeeds(batch), batch.study()); });
}

} // namespace seedbed
