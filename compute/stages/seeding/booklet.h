// The Booklet stages in order: findSeeds, makeBooklet, then matchTruth. Their tables are in booklet_tables.h.
#pragma once

#include "compute/stages/blocks/blocks.h"
#include "compute/stages/grid/grid.h"
#include "compute/stages/seeding/figures.h"
#include "compute/stages/seeding/seed_sort.h"
#include "compute/stages/truth/match.h"

#include <stop_token>

namespace seedbed {

/// Seeds sorted by row, and paged into blocks.
template <class Backend>
struct Booklet {
    SortedSeeds<Backend> sorted;
    BlockRules rules{};
    BlockSchedule<Backend> schedule;
    // What the seeds' track parameters take besides their hits.
    typename Backend::template Array<std::uint32_t> nextInChain;
    double fieldTesla = 0;
};

/// Stage::Booklet, by the study's method. Throws Cancelled if asked to stop.
template <class Backend>
FoundSeeds<Backend> findSeeds(Backend& backend, const Grid<Backend>& grid, const Dataset& data, const Study& study,
                              const std::stop_token& stop = {});

/// Stage::Blocks.
template <class Backend>
Booklet<Backend> makeBooklet(Backend& backend, const Grid<Backend>& grid, const FoundSeeds<Backend>& found,
                             const Study& study);

/// Stage::Truth, with the index of the grid's events. It takes data without truth too, whose seeds are all unknown.
template <class Backend>
TruthMatch matchTruth(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet,
                      const TruthIndex& index, const Study& study);

template <class Backend>
BookletFigures bookletFigures(const FoundSeeds<Backend>& found, const TruthMatch& match, const Dataset& data);

/// The settings up to Stage::Truth must be within their declared ranges. `data` may be null; no device means the
/// reference.
std::vector<Problem> findBookletProblems(const Study& study, const Dataset* data,
                                         const std::optional<DeviceInfo>& device);

} // namespace seedbed
