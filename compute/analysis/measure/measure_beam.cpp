#include "compute/analysis/measure/measure_beam.h"

#include "compute/base/core/cholesky.h"
#include "compute/base/core/quantile.h"

namespace seedbed {
namespace {

constexpr int beamIterations = 12;
/// In σ. A track that passes further from the spot is displaced.
constexpr double displacedBeyond = 3.5;
/// In mm. No spot is taken to be narrower.
constexpr double narrowestSpot = 1e-3;

/// Where a track passes the beam.
struct Passage {
    double leftX = 0; ///< with the next, the direction in which d0 counts
    double leftY = 0;
    double d0 = NAN;
    double d0Variance = 0;
    double z0 = 0;
    double z0Variance = 0;
};

Passage passageOf(const shared::FittedTrack& track, const std::array<float, 3>& vertex) {
    if (track.ndf == 0)
        return {};
    const double leftX = -track.perigee.sinPhi, leftY = track.perigee.cosPhi;
    if (const auto [x, y, z] = vertex; std::isfinite(x + y + z))
        return {leftX, leftY, x * leftX + y * leftY, 0, z, 0};
    return {
        leftX, leftY, track.value.d0, shared::squared(track.sigma.d0), track.value.z0, shared::squared(track.sigma.z0)};
}

/// A distance from the spot's middle, and the variance of its measurement.
using Distance = std::pair<double, double>;

/// 0 for a displaced track.
double weightOf(Distance distance, double sigma) {
    const double variance = distance.second + sigma * sigma;
    return distance.first * distance.first < displacedBeyond * displacedBeyond * variance ? 1 / variance : 0;
}

/// The most likely σ of the spot, from a first guess that displaced tracks do not move.
double spreadOf(std::span<const Distance> distances) {
    constexpr double sigmaPerMedian = 1.4826;
    std::vector<double> sizes(distances.size());
    std::ranges::transform(distances, sizes.begin(), [](Distance each) { return std::abs(each.first); });
    double sigma = std::max(sigmaPerMedian * medianOf(std::move(sizes)), narrowestSpot);
    for (int i = 0; i < beamIterations; ++i) {
        double excess = 0, weights = 0;
        for (const Distance& distance : distances) {
            const double weight = std::pow(weightOf(distance, sigma), 2);
            excess += weight * (distance.first * distance.first - distance.second);
            weights += weight;
        }
        if (weights > 0)
            sigma = std::sqrt(std::max(excess / weights, narrowestSpot * narrowestSpot));
    }
    return sigma;
}

/// A beam that is off its place makes d0 a sine of φ.
void refinePosition(MeasuredBeam& beam, std::span<const Passage> passages) {
    std::vector<Distance> distances;
    for (const Passage& track : passages)
        distances.emplace_back(track.d0 - beam.x * track.leftX - beam.y * track.leftY, track.d0Variance);
    beam.sigmaAcross = spreadOf(distances);
    constexpr double vague = 1e-4; // in 1/mm², for tracks that all fly one way
    Cholesky::Matrix information{{vague, 0}, {0, vague}};
    std::vector<double> slope(2);
    for (std::size_t i = 0; i < passages.size(); ++i) {
        const double weight = weightOf(distances[i], beam.sigmaAcross);
        const std::array left{passages[i].leftX, passages[i].leftY};
        for (std::size_t row = 0; row < left.size(); ++row) {
            slope[row] += weight * left[row] * distances[i].first;
            for (std::size_t column = 0; column <= row; ++column)
                information[row][column] += weight * left[row] * left[column];
        }
    }
    const Cholesky solver(std::move(information));
    const std::vector<double> step = solver.solve(std::move(slope));
    beam.x += step[0];
    beam.y += step[1];
    beam.positionError = std::sqrt(solver.inverseAt(0) + solver.inverseAt(1));
}

} // namespace

std::optional<MeasuredBeam> measureBeam(const TrackSample& sample, const TrackerModel& model) {
    std::vector<Passage> passages =
        fitEach(sample, model, [&](const shared::Fitter& fitter, shared::TrackPoint guess, std::size_t number) {
            return passageOf(fitTrack(&fitter, guess), sample.tracks[number].vertex);
        });
    std::erase_if(passages, [](const Passage& track) { return std::isnan(track.d0); });
    if (passages.empty())
        return std::nullopt;
    MeasuredBeam beam;
    for (int i = 0; i < beamIterations; ++i)
        refinePosition(beam, passages);
    std::vector<Distance> along(passages.size());
    std::ranges::transform(passages, along.begin(),
                           [](const Passage& track) { return Distance(track.z0, track.z0Variance); });
    beam.sigmaZ = spreadOf(along);
    return beam;
}

} // namespace seedbed
