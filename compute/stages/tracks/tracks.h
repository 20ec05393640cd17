// Finds tracks: passes of seeding, following and settling conflicts, each on the hits that are still free.
#pragma once

#include "compute/stages/tracks/follow.h"

namespace seedbed {

/// The tracks of every event in a grid that dropped no hit. The study that the passes came from must be free of
/// blocking problems. Throws Cancelled if asked to stop.
template <class Backend>
FoundTracks<Backend> findTracks(Backend& backend, const Grid<Backend>& grid, const Dataset& data,
                                const Tracker<Backend>& tracker, std::span<const Pass> passes,
                                const std::stop_token& stop = {});

/// Gathers the free hits, and seeds them as Booklet would with the pass's settings, in its order. `isFree` is as
/// keepFreeHits takes it.
template <class Backend>
PassInput<Backend> preparePass(Backend& backend, const Grid<Backend>& grid, const Dataset& data,
                               const Tracker<Backend>& tracker, const Pass& pass,
                               const typename Backend::template Array<std::uint32_t>& isFree,
                               const std::stop_token& stop = {});

/// The `isFree` that a pass started with, so that it can be run again and traced.
std::vector<std::uint32_t> hitsFreeBefore(const FoundTracks<Host>& found, std::uint32_t pass);

/// The settings of this stage and those before it must be within their ranges. `data` may be null; no device means the
/// reference.
std::vector<Problem> findTrackProblems(const Study& study, const Dataset* data,
                                       const std::optional<DeviceInfo>& device);

} // namespace seedbed
