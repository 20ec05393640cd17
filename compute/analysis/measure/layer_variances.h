// Finds each layer's resolutions and material as those that make the tracks' hits most likely.
#pragma once

#include "compute/analysis/measure/track_scores.h"
#include "compute/base/core/cholesky.h"

namespace seedbed {

struct MeasuredValue {
    double value = 0;
    double error = 0;
};

struct MeasuredLayer {
    std::uint32_t layer = 0;
    std::uint32_t hits = 0; ///< on the sample's tracks
    MeasuredValue around;   ///< with the next, a σ in mm
    MeasuredValue along;
    MeasuredValue material;
};

/// It changes the hits' variances in the sample, and the material in the model, as it goes.
///
/// The tracks say little of some variances, and nothing of the material in their first and last layers. So the layers
/// of a volume are taken to be alike, as far as the tracks do not show otherwise.
class LayerVariances {
public:
    LayerVariances(TrackSample& sample, TrackerModel& model, const Layout& layout);

    /// Scales each volume as a whole. This gets near from any start, but only slowly gets there.
    void approach();
    /// Newton's steps for every layer. False if they have not settled.
    bool settle();

    /// After settle().
    std::vector<MeasuredLayer> layers() const;
    std::size_t tracksUsed() const { return m_tracksUsed; }

private:
    /// Of the log-likelihood in the logs of the variances.
    struct Derivatives {
        std::vector<double> slope;
        Cholesky::Matrix information;
    };

    void findStartingValues();
    Derivatives derivativesOfTracks();
    void addLikeness(Derivatives& sum) const;
    void moveBy(std::vector<double> logSteps);

    TrackSample& m_sample;
    TrackerModel& m_model;
    std::vector<std::uint32_t> m_hits;              ///< for each layer
    std::vector<std::vector<std::size_t>> m_groups; ///< the variances of one kind in one volume
    std::vector<double> m_logs;                     ///< of each variance; of the mean, where hits have their own
    std::vector<double> m_firstLogs;
    std::vector<double> m_logErrors;
    std::size_t m_tracksUsed = 0;
};

} // namespace seedbed
