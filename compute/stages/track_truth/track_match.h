// Judges tracks from any source by the truth, whatever the truth cuts.
#pragma once

#include "compute/stages/track_truth/scoring_truth.h"
#include "compute/stages/track_truth/settings.h"
#include "compute/stages/tracks/found_tracks.h"
#include "kernels/stages/track_truth/track_match.h"

namespace seedbed {

/// The tracks of a batch, as rows of its hits. Tracks may share hits, but none has a hit twice.
template <class Backend>
struct HitLists {
    typename Backend::template Array<std::uint32_t> starts; ///< of each track's hits, then the end of the last
    typename Backend::template Array<std::uint32_t> hits;
    std::vector<std::uint32_t> eventStarts; ///< each event's first track, then the number of tracks
};

HitLists<Host> hitListsOf(Host& host, const FoundTracks<Host>& found);
HitLists<Stream> hitListsOf(Stream& stream, const FoundTracks<Stream>& found);

/// The truth of the hits that the lists' rows are of.
template <class Backend>
struct HitTruth {
    const TruthIndex<Backend>& index;
    const ScoringTruth<Backend>& scoring;
    const HitOwners<Backend>& owners;
    const typename Backend::template Array<std::uint32_t>& weights;
};

struct MatchCounts {
    std::vector<shared::ParticleMatches> ofParticles;
    std::vector<std::uint32_t> ofKinds;       ///< tracks, by shared::TrackKind
    std::vector<std::uint32_t> scoredWeights; ///< of each event; always by the rule `trackml`
};

template <class Backend>
struct TrackMatch {
    typename Backend::template Array<shared::TrackVerdict> verdicts;
    MatchCounts counts;
};

/// In an event without truth, all are unknown.
TrackMatch<Host> matchTracks(Host& host, const HitLists<Host>& tracks, const HitTruth<Host>& truth, MatchRule rule);
TrackMatch<Stream> matchTracks(Stream& stream, const HitLists<Stream>& tracks, const HitTruth<Stream>& truth,
                               MatchRule rule);

/// The same columns, and then `particle_id`, `purity` and `match`. The table has a row for each track.
Schema withMatches(Schema tracks);
Table withMatches(Host& host, Table tracks, const TrackMatch<Host>& match, const TruthIndex<Host>& index);
DeviceTable withMatches(Stream& stream, const DeviceTable& tracks, const TrackMatch<Stream>& match,
                        const TruthIndex<Stream>& index);

} // namespace seedbed
