#pragma once

#include "compute/stages/grid/grid.h"
#include "compute/stages/tracks/tracker_model.h"
#include "kernels/stages/tracks/layer_census.h"

namespace seedbed {

template <class Backend>
struct TrackHits {
    typename Backend::template Array<shared::TrackHit> hits;      ///< row for row with the grid's
    typename Backend::template Array<shared::LayerCensus> census; ///< for each segment
};

/// A grid's hits with their errors, in the form that following and fitting take. The device version does not wait.
TrackHits<Host> makeTrackHits(Host& host, const Grid<Host>& grid, const Tracker<Host>& tracker);
TrackHits<Stream> makeTrackHits(Stream& stream, const Grid<Stream>& grid, const Tracker<Stream>& tracker);

} // namespace seedbed
