#include "compute/analysis/measure/measure_field.h"

#include "compute/base/core/quantile.h"
#include "compute/stages/tracks/detector_settings.h"

#include <array>
#include <numeric>

namespace seedbed {
namespace {

constexpr std::size_t fewestStatedMomenta = 10;
/// A coil must lower the misfit by this much, and by this share. A wrong energy loss can feign a little.
constexpr double leastCoilGain = 50;
constexpr double leastCoilGainShare = 0.02;

/// How badly the tracks fit each field that is tried.
class FieldMisfit {
public:
    FieldMisfit(const TrackSample& sample, const TrackerModel& model, Study study, DetectorExtent extent)
        : m_sample(sample), m_model(model), m_study(std::move(study)), m_extent(extent) {
        // Were these to follow the field, a weaker one would win by making the tracks scatter more.
        m_qOverPs = fitEach(sample, model, [](const shared::Fitter& fitter, shared::TrackPoint guess, std::size_t) {
            const shared::FilterRun outward = filterOutward(&fitter, guess);
            return qOverPAfter(&outward);
        });
        m_study.set(settings::fieldUncertainty, 0);
    }

    /// About the tracks' χ², but one that fits no field counts only with its logarithm.
    double operator()(std::optional<Coil> coil) {
        constexpr double worstChi2PerNdf = 1e3;
        m_study.set(settings::fieldShape, coil ? FieldShape::Solenoid : FieldShape::Uniform);
        if (coil)
            m_study.set(settings::solenoidHalfLength, coil->halfLength).set(settings::solenoidRadius, coil->radius);
        m_model.field = planField(m_study, m_extent);
        const auto misfitOf = [&](const shared::Fitter& fitter, shared::TrackPoint guess, std::size_t number) {
            const shared::FilterRun outward = filterOutward(&fitter, guess);
            const double ndf = 2 * fitter.hitCount - parameterCountOf(&fitter);
            const double ratio = filterInward(&fitter, &outward, m_qOverPs[number], FRESH_START).chi2 / ndf;
            return 2 * ndf * std::log1p(ratio < worstChi2PerNdf ? ratio : worstChi2PerNdf);
        };
        const std::vector<double> misfits = fitEach(m_sample, m_model, misfitOf);
        return std::accumulate(misfits.begin(), misfits.end(), 0.0);
    }

private:
    const TrackSample& m_sample;
    TrackerModel m_model;
    Study m_study;
    DetectorExtent m_extent;
    std::vector<float> m_qOverPs;
};

struct TriedCoil {
    Coil coil;
    double misfit = INFINITY;
};

/// Steps in both sizes, and shortens the steps when none helps. The coil stays around the hits.
TriedCoil refineCoil(TriedCoil best, FieldMisfit& misfitOf, DetectorExtent extent) {
    constexpr std::array<std::pair<int, int>, 6> moves{{{1, 0}, {-1, 0}, {0, 2}, {0, -2}, {1, 2}, {-1, -2}}};
    for (double factor = 1.2; factor > 1.005;) {
        const double before = best.misfit;
        for (const auto& [inLength, inRadius] : moves) {
            const Coil coil{best.coil.halfLength * std::pow(factor, inLength),
                            best.coil.radius * std::pow(factor, inRadius)};
            if (coil.radius < 1.02 * extent.r || coil.halfLength < settings::solenoidHalfLength.range.low ||
                std::max(coil.radius, coil.halfLength) > settings::largestDetector / 2)
                continue;
            if (const double misfit = misfitOf(coil); misfit < best.misfit)
                best = {coil, misfit};
        }
        if (best.misfit > before - 1)
            factor = std::sqrt(factor);
    }
    return best;
}

} // namespace

std::optional<MeasuredValue> measureCentralField(const TrackSample& sample, const TrackerModel& model) {
    constexpr double largestError = 0.1; // of a momentum that counts, as a share
    const double assumed = model.field.grid.central;
    std::vector<double> fields =
        fitEach(sample, model, [&](const shared::Fitter& fitter, shared::TrackPoint guess, std::size_t number) {
            const SampleTrack& stated = sample.tracks[number];
            const shared::FittedTrack track = fitTrack(&fitter, guess);
            const double sign = std::abs(stated.charge) > 0 ? track.charge / stated.charge : 1;
            return track.sigma.qOverP < largestError * std::abs(track.value.qOverP)
                       ? assumed * sign * stated.pt / track.pt
                       : NAN;
        });
    std::erase_if(fields, [](double field) { return !std::isfinite(field); });
    if (fields.size() < fewestStatedMomenta)
        return std::nullopt;
    const double field = medianOf(fields);
    for (double& each : fields)
        each = std::abs(each - field);
    constexpr double errorPerDeviation = 1.858; // of a Gaussian's median, for each of its median deviation
    return MeasuredValue{field, errorPerDeviation * medianOf(fields) / std::sqrt(static_cast<double>(fields.size()))};
}

std::optional<Coil> measureCoil(const TrackSample& sample, const TrackerModel& model, const Study& study,
                                DetectorExtent extent) {
    FieldMisfit misfitOf(sample, model, study, extent);
    TriedCoil best;
    for (const double lengths : {0.7, 1.0, 1.5, 3.0}) {
        const Coil coil{lengths * std::max({-extent.zFrom, extent.zTo, 2.0}), 1.2 * std::max(extent.r, 1.0)};
        if (const double misfit = misfitOf(coil); misfit < best.misfit)
            best = {coil, misfit};
    }
    const double uniform = misfitOf(std::nullopt);
    if (best.misfit >= uniform)
        return std::nullopt;
    best = refineCoil(best, misfitOf, extent);
    return uniform - best.misfit > std::max(leastCoilGain, leastCoilGainShare * uniform) ? std::optional(best.coil)
                                                                                         : std::nullopt;
}

} // namespace seedbed
