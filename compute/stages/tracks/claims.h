// Gives each hit to one track at most.
#pragma once

#include "compute/stages/tracks/follow.h"
#include "compute/stages/tracks/found_tracks.h"
#include "kernels/stages/tracks/claims.h"

namespace seedbed {

/// The tracks that the passes have kept so far, in any order, which may differ from run to run.
template <class Backend>
struct Claims {
    typename Backend::template Array<std::uint32_t> isFree; ///< as keepFreeHits takes it
    typename Backend::template Array<FoundTrack> tracks;    ///< on a device, this and the next have room to spare
    typename Backend::template Array<std::uint32_t> hits;   ///< rows of the whole grid
    shared::ClaimTotals totals{};
};

Claims<Host> noClaims(Host& host, std::uint32_t hitCount);
Claims<Stream> noClaims(Stream& stream, std::uint32_t hitCount);

/// Goes through a pass's candidates by falling quality, and then by their seeds' ids. It keeps each whose hits
/// are all still free. Throws Cancelled if asked to stop.
void settleConflicts(Host& host, const Candidates<Host>& candidates, const PassInput<Host>& input, std::uint32_t pass,
                     Claims<Host>& claims, const std::stop_token& stop = {});
void settleConflicts(Stream& stream, const Candidates<Stream>& candidates, const PassInput<Stream>& input,
                     std::uint32_t pass, Claims<Stream>& claims, const std::stop_token& stop = {});

/// The claims of all these passes, in their fixed order.
FoundTracks<Host> orderTracks(Host& host, const Claims<Host>& claims, const Hits<Host>& hits,
                              std::vector<PassYield> passes);
FoundTracks<Stream> orderTracks(Stream& stream, const Claims<Stream>& claims, const Hits<Stream>& hits,
                                std::vector<PassYield> passes);

} // namespace seedbed
