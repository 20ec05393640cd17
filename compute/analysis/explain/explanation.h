#pragma once

#include "compute/analysis/explain/explain.h"
#include "compute/analysis/explain/track_loss.h"
#include "compute/engine/run/summary.h"

namespace seedbed {

/// What `seedbed explain` adds to a run's summary.
struct Explanation final : Supplement {
    std::vector<ReasonCount> reasons;
    std::optional<ParticleStory> story;
    std::optional<TrackStory> trackStory;
    Study::Values remedy; ///< the settings that the track story's remedy comes to

    std::string_view command() const override { return "explain"; }
    /// For one particle, `found` says whether it was, in place of the count.
    void addFields(nlohmann::ordered_json& json) const override;
    std::string lines() const override;
};

/// Null if the run was not explained.
inline std::shared_ptr<const Explanation> explanationIn(const Summary& summary) {
    return std::dynamic_pointer_cast<const Explanation>(summary.supplement);
}

} // namespace seedbed
