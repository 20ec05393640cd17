// The Booklet stages in order: findSeeds, makeBooklet, then matchTruth. Their tables are in booklet_tables.h.
#pragma once

#include "compute/booklet/blocks.h"
#include "compute/booklet/figures.h"
#include "compute/booklet/seed_sort.h"
#include "compute/grid/grid.h"
#include "compute/truth/match.h"

#include <stop_token>

namespace seedbed {

/// Seeds sorted by row, and paged into blocks.
template <class On>
struct Booklet {
    SortedSeeds<On> sorted;
    BlockRules rules{};
    BlockSchedule<On> schedule;
    // What the seeds' track parameters take besides their hits.
    typename On::template Array<std::uint32_t> nextInChain;
    double fieldTesla = 0;
};

/// Stage::Booklet, by the study's method. Throws Cancelled if asked to stop.
template <class On>
FoundSeeds<On> findSeeds(On& on, const Grid<On>& grid, const Dataset& data, const Study& study,
                         const std::stop_token& stop = {});

/// Stage::Blocks.
template <class On>
Booklet<On> makeBooklet(On& on, const Grid<On>& grid, const FoundSeeds<On>& found, const Study& study);

/// Stage::Truth, with the index of the grid's events. It takes data without truth too, whose seeds are all unknown.
template <class On>
TruthMatch matchTruth(On& on, const Grid<On>& grid, const Booklet<On>& booklet, const TruthIndex& index,
                      const Study& study);

template <class On>
BookletFigures bookletFigures(const FoundSeeds<On>& found, const TruthMatch& match, const Dataset& data);

/// The settings up to Stage::Truth must be within their declared ranges. `data` may be null; no device means the
/// reference.
std::vector<Problem> findBookletProblems(const Study& study, const Dataset* data,
                                         const std::optional<DeviceInfo>& device);

} // namespace seedbed
