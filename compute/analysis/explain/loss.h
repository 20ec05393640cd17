#pragma once

#include "compute/analysis/explain/cut_words.h"

#include <array>
#include <map>
#include <span>

namespace seedbed {

/// The reasons that are no cut. Any other reason is the key of the setting that stopped the particle.
namespace reasons {
constexpr std::string_view tooFewHits = "too_few_hits";
constexpr std::string_view filtered = "input.where";
constexpr std::string_view unrecorded = "input.sensors";
constexpr std::string_view linkLost = "link_lost";
constexpr std::string_view foreignStart = "foreign_start";
constexpr std::string_view outweighed = "outweighed";
constexpr std::string_view sharedHits = "shared_hits";
constexpr std::string_view unlabelled = "unlabelled";
// Only tracks are lost to these.
constexpr std::string_view wrongHit = "wrong_hit";
constexpr std::string_view unlikelyHit = "unlikely_hit";
constexpr std::string_view foreignHits = "foreign_hits";
constexpr std::string_view noPath = "no_path";
constexpr std::string_view diverged = "diverged";
constexpr std::string_view notReached = "not_reached";
constexpr std::string_view betterTwin = "better_twin";
constexpr std::string_view hitsTaken = "hits_taken";
constexpr std::string_view unjudged = "unjudged";
} // namespace reasons

struct ParticleKey {
    std::uint64_t event = 0; ///< its number
    std::uint64_t id = 0;

    auto operator<=>(const ParticleKey&) const = default;
};

/// A hit, where the search saw it.
struct TrackHit {
    std::uint64_t id = 0;
    std::uint32_t layer = 0;
    float x = 0;
    float y = 0;
    float z = 0;
    std::optional<std::uint32_t> row; ///< among its event's searched hits; nothing if it was left out
    bool isRecorded = true;           ///< if so, it was `input.where` that left it out
};

struct RivalSeed {
    std::array<TrackHit, 3> hits;
    float weight = 0;
};

/// Why a particle has no true seed.
struct Loss {
    ParticleKey particle;
    std::string_view reason;
    const SettingInfo* setting = nullptr; ///< the cut that `reason` names, if it is one
    std::optional<double> limit;
    std::optional<double> value;       ///< the limit that would just pass; nothing if no allowed one would
    std::vector<TrackHit> attempt;     ///< the three or five hits of its own that got furthest, from the bottom up
    std::optional<float> weight;       ///< of an attempt that was outranked
    std::vector<RivalSeed> rivals;     ///< the seeds that were kept instead, heaviest first
    std::optional<std::uint32_t> tops; ///< of an attempt that had too few for confirmation
    std::optional<TrackHit> chooser;   ///< the hit of its own that linked elsewhere
    std::optional<TrackHit> preferred; ///< the hit that it linked to
    std::size_t hitsLeftOut = 0;       ///< by `input.where`, where that is not the reason
    std::size_t hitsUnrecorded = 0;    ///< likewise
};

/// "Largest d0", "Too few hits".
std::string_view labelOfReason(std::string_view reason);
/// A sentence or two on what happened, and on the value that would pass. It names settings by their labels.
std::string toText(const Loss& loss);

struct ReasonCount {
    std::string_view reason;
    std::uint64_t count = 0;
};

/// The commonest first.
std::vector<ReasonCount> countReasons(std::span<const Loss> losses);
std::vector<ReasonCount> rankReasons(const std::map<std::string_view, std::uint64_t>& byName);

} // namespace seedbed
