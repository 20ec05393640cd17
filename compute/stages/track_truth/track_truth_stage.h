#pragma once

#include "compute/stages/track_truth/track_match.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed {

namespace tables {
inline constexpr TableId tracks{stages::trackMatching, "tracks"};
inline constexpr TableId submission{stages::trackMatching, "submission"};
inline constexpr TableId trackParticles{stages::trackTruth, "particles"};
} // namespace tables

/// A track need not hold the hits that the sensors lost, so a particle's are counted without them.
template <class Backend>
const ScoringTruth<Backend>& scoringTruthOf(Batch<Backend>& batch) {
    const ScoringTruth<Backend>& asRead = batch.keep(
        stages::input, [&] { return weighTruth(batch.backend(), truthIndexOf(batch), batch.data(), batch.events()); });
    if (!sensorsOf(batch).losesHits())
        return asRead;
    return batch.keep(stages::misalign, [&] {
        ScoringTruth<Backend> recorded = asRead;
        recorded.hitsOfParticles =
            batch.backend().upload(countHitsAmong(batch.backend(), truthIndexOf(batch), recordedHits(batch)));
        return recorded;
    });
}

/// Of the grid's rows.
template <class Backend>
HitTruth<Backend> hitTruthOf(Batch<Backend>& batch) {
    const auto& weights = batch.keep(stages::owners, [&] {
        return weightsOfHits(batch.backend(), truthIndexOf(batch), scoringTruthOf(batch), gridOf(batch).hits);
    });
    return {truthIndexOf(batch), scoringTruthOf(batch), hitOwnersOf(batch), weights};
}

template <class Backend>
const TrackMatch<Backend>& trackMatchOf(Batch<Backend>& batch) {
    return batch.keep(stages::trackMatching, [&] {
        return matchTracks(batch.backend(), hitListsOf(batch.backend(), foundTracksOf(batch)), hitTruthOf(batch),
                           batch.study()[settings::truthMatch]);
    });
}

} // namespace seedbed
