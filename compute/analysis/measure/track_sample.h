// The tracks that a detector is measured with, on the host.
#pragma once

#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/tracks/tracker_model.h"
#include "kernels/stages/fit/fit_track.h"

#include <array>

namespace seedbed {

enum class TrackSource { Truth, FoundTracks };

struct SampleTrack {
    std::vector<std::uint32_t> rows; ///< of the sample's hits, in the order of flight
    /// What the truth states; NaN where it does not.
    float pt = NAN;
    float charge = NAN;
    std::array<float, 3> vertex{NAN, NAN, NAN};
};

struct TrackSample {
    std::vector<shared::TrackHit> hits;
    std::vector<SampleTrack> tracks; ///< each with hits in at least four layers
    float assumedQOverPt = 0;        ///< without a field
    std::stop_token stop;
};

/// From the pipeline's events, under its study.
TrackSample sampleTracks(Pipeline& pipeline, TrackSource source);

/// Tracks at even steps, that have about this many hits in all.
std::vector<SampleTrack> thinnedOut(const std::vector<SampleTrack>& tracks, std::size_t mostHits);

/// What `work(fitter, guess, number)` gives for each track, on all cores. Throws Cancelled if asked to stop.
template <class Work>
auto fitEach(const TrackSample& sample, const TrackerModel& model, const Work& work) {
    constexpr std::size_t tracksPerTask = 64;
    using Result = std::invoke_result_t<Work, const shared::Fitter&, shared::TrackPoint, std::size_t>;
    std::vector<Result> results(sample.tracks.size());
    parallelForRuns(results.size(), tracksPerTask, [&](std::size_t first, std::size_t end) {
        throwIfStopped(sample.stop);
        std::vector<shared::FitStep> steps;
        for (std::size_t i = first; i < end; ++i) {
            const std::vector<std::uint32_t>& rows = sample.tracks[i].rows;
            steps.resize(rows.size());
            const auto count = static_cast<std::uint32_t>(rows.size());
            const shared::Fitter fitter{model.view(), model.material, sample.hits.data(),
                                        rows.data(),  count,          steps.data()};
            const shared::TrackPoint guess =
                shared::helixThrough(hitAt(&fitter, 0), hitAt(&fitter, count / 2), hitAt(&fitter, count - 1),
                                     fitter.tracker.field, sample.assumedQOverPt);
            results[i] = work(fitter, guess, i);
        }
    });
    return results;
}

} // namespace seedbed
