// Fits tracks whose hits are known.
#pragma once

#include "compute/stages/misalign/move_hits.h"
#include "compute/stages/tracks/found_tracks.h"
#include "compute/stages/tracks/track_hits.h"
#include "kernels/stages/fit/fitted_track.h"

namespace seedbed {

using shared::FittedTrack, shared::UnbiasedResidual;

template <class Backend>
struct FittedTracks {
    typename Backend::template Array<FittedTrack> tracks;         ///< one for each of FoundTracks::tracks
    typename Backend::template Array<UnbiasedResidual> residuals; ///< one for each of FoundTracks::hits
    std::uint32_t failures = 0;
};

/// Whether the hits lie on the modules of a geometry, whose axes their errors then take.
bool hasModuleAxes(const Dataset& data);

/// Turns each hit's errors to the axes of its module, as findModules gives them.
void turnToModules(Host& host, std::vector<shared::TrackHit>& hits, const std::vector<std::uint32_t>& modules,
                   const Detector<Host>& detector);
void turnToModules(Stream& stream, const Buffer<shared::TrackHit>& hits, const Buffer<std::uint32_t>& modules,
                   const Detector<Stream>& detector);

/// Of the found tracks it reads only `tracks` and `hits`, which are rows of these hits.
FittedTracks<Host> fitTracks(Host& host, const FoundTracks<Host>& found, const std::vector<shared::TrackHit>& hits,
                             const Tracker<Host>& tracker);
FittedTracks<Stream> fitTracks(Stream& stream, const FoundTracks<Stream>& found, const Buffer<shared::TrackHit>& hits,
                               const Tracker<Stream>& tracker);

} // namespace seedbed
