// Another program's tracks, in the form that following gives its own.
#pragma once

#include "compute/stages/outside/outside_lists.h"
#include "compute/stages/tracks/found_tracks.h"
#include "compute/stages/tracks/tracker_model.h"

namespace seedbed {

/// Each starts on the helix through three of its hits, and has no pass, holes or quality. A hit that several share is
/// owned by the first.
FoundTracks<Host> tracksOfLists(const OutsideLists& lists, const Segments& segments, const TrackerModel& model,
                                Beam beam);

template <class Backend>
FoundTracks<Backend> uploadTracks(Backend& backend, const FoundTracks<Host>& found) {
    return {backend.upload(found.tracks), backend.upload(found.hits), backend.upload(found.owners), found.eventStarts};
}

} // namespace seedbed
