#pragma once

#include "compute/analysis/explain/loss.h"
#include "compute/base/settings/study.h"
#include "compute/base/table/table.h"

namespace seedbed {

/// The steps of a pass in order, and then the truth's verdict.
enum class LostAt { Hits, Seeding, Following, Quality, Conflict, Matching };

/// "hits", "seeding", "following", "quality", "conflict" or "matching".
std::string_view nameOf(LostAt step);

/// A new value for a cell of `tracks.passes`.
struct PassEdit {
    std::uint32_t pass = 0; ///< from 0
    const SettingInfo* setting = nullptr;
    double value = 0;
    std::optional<double> before; ///< what the pass had, by its own cell or not
};

/// What a track's helix did not get to.
enum class Unreached { NextLayer, HitOfSeed, HitOfWayOut, Perigee };

/// Why no track matches a particle. Tracks have their numbers within the event.
struct TrackLoss {
    /// Its particle, its reason and any setting that stands in its way. At seeding, it is all that Booklet's diagnosis
    /// says of that pass.
    Loss cause;
    LostAt step = LostAt::Hits;
    std::optional<std::uint32_t> pass;    ///< from 0
    std::optional<std::uint32_t> layer;   ///< where following left it
    std::optional<std::uint64_t> hitId;   ///< the hit there that decided it
    std::optional<float> chi2;            ///< of that hit
    Unreached unreached{};                ///< where the reason is `noPath`
    std::optional<std::uint32_t> takenBy; ///< the track that has most of its hits; in a conflict, the one that won
    std::uint32_t hitsTaken = 0;          ///< by that track
    std::uint32_t hitsOnOtherTracks = 0;
    bool hadCandidate = false; ///< in a conflict; if not, its hits were gone before a pass could use them
    /// Seeded and followed again with these, all in one pass, it gives a track that matches and beats those kept. They
    /// may also give it new rivals, which only a whole run shows. Empty if none were found.
    std::vector<PassEdit> remedy;
};

struct TrackStory {
    struct Hit {
        TrackHit hit;
        std::optional<std::uint32_t> track;
    };

    ParticleKey particle;
    bool target = false;
    std::vector<Hit> hits;              ///< by layer
    std::optional<std::uint32_t> track; ///< its best, if it was found
    std::optional<TrackLoss> loss;      ///< if not
    std::optional<bool> isRecovered;    ///< by a whole run with the remedy, if one was made
};

/// A sentence or two on what happened. It names settings by their labels.
std::string causeText(const TrackLoss& loss);
/// "“Least pT” 0.125 GeV → 0.11 GeV in pass 5", of a remedy that is not empty.
std::string changesText(std::span<const PassEdit> remedy);
/// The cause, and a sentence on the remedy.
std::string toText(const TrackLoss& loss);
/// "pass 5: min_pt = 0.11, max_holes = 2"; empty for none.
std::string toText(std::span<const PassEdit> remedy);

/// It changes the pass's own cells. No pass can go below `tracks.min_layers` or `tracks.min_quality`, so where one of
/// those has to come down, the pass follows it, and any other that would have done so gets a cell with its old value.
Study withRemedy(Study study, std::span<const PassEdit> remedy);

/// The commonest first.
std::vector<ReasonCount> countReasons(std::span<const TrackLoss> losses);
/// The `particles` table, with `reason`, `value`, `limit`, `lost_at`, `lost_in_pass`, `lost_in_layer`, `lost_chi2`,
/// `taken_by` and `remedy` for those of its rows that `losses` lists in order.
Table withReasons(const Table& particles, std::span<const TrackLoss> losses);

} // namespace seedbed
