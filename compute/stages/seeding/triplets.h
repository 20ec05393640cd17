#pragma once

#include "compute/stages/grid/grid.h"
#include "compute/stages/seeding/found_seeds.h"
#include "kernels/stages/seeding/triplet_middle_ranges.h"

#include <stop_token>

namespace seedbed {

/// The cuts that the search takes, and those that first narrow its list of middle hits.
struct TripletCuts : shared::TripletCuts {
    shared::MiddleMargins middleMargins{};
    std::vector<shared::Region> middleRanges;

    bool hasMiddleMargins() const { return std::isfinite(middleMargins.inner) || std::isfinite(middleMargins.outer); }
    bool isInMiddleRanges(const shared::PolarHit& hit) const {
        return shared::isInMiddleRanges(middleRanges.data(), middleRanges.size(), hit.r, hit.z);
    }
};

/// If not, the search is built without them.
bool hasOptionalRules(const shared::TripletCuts& cuts);

/// The settings that, unless at their defaults, run code that the plain search does not.
std::span<const SettingInfo* const> optionalSwitches();
bool usesOptionalSettings(const Study& study);

/// The study must be free of blocking problems.
TripletCuts deriveTripletCuts(const Study& study);

/// The triplet seeds of every event in a grid that dropped no hit. Throws Cancelled if asked to stop, and DeviceError
/// if the seeds, or the pairs of a single middle hit, do not fit the device.
FoundSeeds<Host> findTriplets(Host& host, const Grid<Host>& grid, const TripletCuts& cuts,
                              const std::stop_token& stop = {});
FoundSeeds<Stream> findTriplets(Stream& stream, const Grid<Stream>& grid, const TripletCuts& cuts,
                                const std::stop_token& stop = {});

/// Cuts that contradict each other or can find nothing in this data, and a caution for those that would run for
/// minutes. `data` may be null, and no device means the reference. It says nothing while a cut is outside its own
/// range.
std::vector<Problem> findTripletProblems(const Study& study, const Dataset* data,
                                         const std::optional<DeviceInfo>& device);

} // namespace seedbed
