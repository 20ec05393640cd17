// Measures a detector with its own tracks: each layer's resolutions and material, the beam spot and the field.
#pragma once

#include "compute/pipeline/pipeline.h"

namespace seedbed {

enum class MeasureFrom {
    Auto, ///< the truth, if there is any
    Truth,
    Tracks ///< those that the study finds
};

struct MeasuredDetector {
    Study::Values settings; ///< to lay over the study that they were measured under
    /// A row for each layer that has hits on the tracks: `layer`, `volume_id`, `layer_id`, `hits`, then
    /// `resolution_around`, `resolution_along` and `material`, each with its `_error`.
    Table layers;
    std::vector<std::string> notes; ///< whole sentences, on what was measured and what could not be
    bool fromTruth = false;
    std::size_t tracks = 0; ///< that the layers were measured with
};

/// As many hits as it takes to measure with. More only cost time.
constexpr std::uint64_t hitsToMeasureWith = 500'000;

/// From the pipeline's events, whose study must be valid for the job `tracks`. Throws InputError if they have too few
/// tracks, and Cancelled if asked to stop.
MeasuredDetector measureDetector(Pipeline& pipeline, MeasureFrom from = MeasureFrom::Auto);

/// The settings as a study file, with the notes as comments.
std::string studyFileText(const MeasuredDetector& measured);

} // namespace seedbed
