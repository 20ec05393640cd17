#pragma once

#include "compute/stages/fit/fit.h"

namespace seedbed {

/// A row for each found track, in their order.
Schema tracksSchema();
Table tracksTable(Host& host, const Segments& segments, const FoundTracks<Host>& found,
                  const FittedTracks<Host>& fitted);
DeviceTable tracksTable(Stream& stream, const Segments& segments, const FoundTracks<Stream>& found,
                        const FittedTracks<Stream>& fitted);

/// That table for another program's tracks. They have no pass or holes, and keep their own ids as `input_track`.
Schema outsideTracksSchema();
Table outsideTracksTable(Table tracks, std::vector<std::uint64_t> ids);

/// A row for each of FoundTracks::hits, in their order. `hits` are those that the tracks were fitted with.
Schema trackHitsSchema(const Schema& hits);
Table trackHitsTable(Host& host, const Hits<Host>& gridHits, const std::vector<shared::TrackHit>& hits,
                     const FoundTracks<Host>& found, const FittedTracks<Host>& fitted);
DeviceTable trackHitsTable(Stream& stream, const Hits<Stream>& gridHits, const Buffer<shared::TrackHit>& hits,
                           const FoundTracks<Stream>& found, const FittedTracks<Stream>& fitted);

} // namespace seedbed
