#include "compute/analysis/measure/track_scores.h"

#include "compute/base/core/quantile.h"

namespace seedbed {
namespace {

using shared::TrackParameterCount;

/// In σ. It costs Gaussian errors one track in four thousand.
constexpr double outlierLimit = 3.5;

struct ScoredTrack {
    TrackScores scores; ///< none if the fit failed
    double chi2PerNdf = 0;
    double ndf = 0;
};

/// The covariance that a layer adds is what it makes of one that is empty.
VarianceScore scatteringScore(const shared::Fitter& fitter, const shared::Adjoint& adjoint, shared::TrackPoint point,
                              std::uint32_t layer, float qOverP) {
    shared::MaterialModel scatteringAlone = fitter.material;
    scatteringAlone.energyLoss = 0;
    shared::TrackState added{point, {}};
    shared::crossMaterial(&added, scatteringAlone, fitter.tracker.layers + layer, INWARD,
                          qOverP * std::sqrt(steepnessOf(point)));
    VarianceScore score{std::size_t{layer} * VarianceKinds + ScatteringVariance};
    for (int i = 0; i < TrackParameterCount; ++i) {
        score.seen += adjoint.slope[i] * shared::dotOf(added.covariance[i], adjoint.slope);
        score.expected += shared::dotOf(added.covariance[i], adjoint.information[i]);
    }
    return score;
}

ScoredTrack scoreTrack(const shared::Fitter& fitter, shared::TrackPoint guess, std::size_t /*number*/) {
    const shared::FilterRun outward = filterOutward(&fitter, guess);
    const float qOverP = qOverPAfter(&outward);
    const double ndf = 2 * fitter.hitCount - parameterCountOf(&fitter);
    ScoredTrack track{{}, filterInward(&fitter, &outward, qOverP, FRESH_START).chi2 / ndf, ndf};
    if (!std::isfinite(track.chi2PerNdf))
        return {};
    shared::Adjoint adjoint = shared::emptyAdjoint();
    for (std::uint32_t place = 0; place < fitter.hitCount; ++place) {
        const shared::FitStep& step = fitter.steps[place];
        const shared::TrackHit* hit = hitAt(&fitter, place);
        const shared::HitAdjoint ofHit = adjointOfHit(&adjoint, &step, hit);
        const std::size_t first = std::size_t{hit->layer} * VarianceKinds;
        const double around = hit->varianceU, along = varianceAlongLayer(*hit);
        track.scores.push_back(
            {first + AroundVariance, around * shared::squared(ofHit.slopeU), around * ofHit.informationU});
        track.scores.push_back(
            {first + AlongVariance, along * shared::squared(ofHit.slopeV), along * ofHit.informationV});
        if (place > 0 && hitAt(&fitter, place - 1)->layer != hit->layer)
            track.scores.push_back(scatteringScore(fitter, adjoint, step.point, hit->layer, qOverP));
        stepBack(&adjoint, &step);
    }
    const auto isSound = [](const VarianceScore& score) { return std::isfinite(score.seen + score.expected); };
    return std::ranges::all_of(track.scores, isSound) ? track : ScoredTrack();
}

/// After Wilson and Hilferty, the cube root of χ²/ndf is nearly Gaussian.
bool isOutlier(const ScoredTrack& track, double usualChi2PerNdf) {
    const double variance = 2 / (9 * track.ndf);
    return std::cbrt(track.chi2PerNdf / usualChi2PerNdf) > 1 - variance + outlierLimit * std::sqrt(variance);
}

} // namespace

std::vector<TrackScores> scoreTracks(const TrackSample& sample, const TrackerModel& model) {
    std::vector<ScoredTrack> tracks = fitEach(sample, model, scoreTrack);
    std::erase_if(tracks, [](const ScoredTrack& track) { return track.scores.empty(); });
    if (tracks.empty())
        return {};
    std::vector<double> ratios(tracks.size());
    std::ranges::transform(tracks, ratios.begin(), &ScoredTrack::chi2PerNdf);
    const double usual = std::max(medianOf(std::move(ratios)), 1.0);
    std::vector<TrackScores> kept;
    for (ScoredTrack& track : tracks)
        if (!isOutlier(track, usual))
            kept.push_back(std::move(track.scores));
    return kept;
}

} // namespace seedbed
