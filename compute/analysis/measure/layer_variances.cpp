#include "compute/analysis/measure/layer_variances.h"

#include "kernels/stages/tracks/layer_census.h"

#include <array>
#include <map>
#include <tuple>

namespace seedbed {
namespace {

constexpr int approachingSteps = 6;
constexpr int mostNewtonSteps = 20;
/// In the log of a variance: how far a layer is expected to be from its volume, and a volume from its settings.
constexpr double spreadInVolume = 0.25;
constexpr double spreadOfVolume = 2;
/// A step under this share of its error counts as none.
constexpr double settledStep = 0.25;
/// Less would scatter nothing measurable, and none at all could not be scaled.
constexpr float leastMaterial = 1e-7F;
/// The logs of the variances stay within these, which the settings' ranges hold.
constexpr double lowestLog = -20;
constexpr std::array<double, VarianceKinds> highestLogs{13, 13, 4};

} // namespace

LayerVariances::LayerVariances(TrackSample& sample, TrackerModel& model, const Layout& layout)
    : m_sample(sample), m_model(model), m_hits(layout.size()), m_logs(layout.size() * VarianceKinds) {
    findStartingValues();
    std::map<std::tuple<std::uint32_t, Axis, std::size_t>, std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < m_logs.size(); ++i)
        if (const Layer& layer = layout[i / VarianceKinds]; m_hits[i / VarianceKinds] > 0)
            groups[{layer.volumeId, layer.axis, i % VarianceKinds}].push_back(i);
    for (auto& [key, group] : groups)
        m_groups.push_back(std::move(group));
}

void LayerVariances::findStartingValues() {
    std::vector<double> sums(m_logs.size());
    for (const SampleTrack& track : m_sample.tracks) {
        for (const std::uint32_t row : track.rows) {
            const shared::TrackHit& hit = m_sample.hits[row];
            ++m_hits[hit.layer];
            sums[hit.layer * VarianceKinds + AroundVariance] += hit.varianceU;
            sums[hit.layer * VarianceKinds + AlongVariance] += varianceAlongLayer(hit);
        }
    }
    for (std::size_t i = 0; i < m_logs.size(); ++i) {
        const std::size_t layer = i / VarianceKinds;
        if (m_hits[layer] == 0)
            continue;
        float& material = m_model.layers[layer].material;
        material = std::max(material, leastMaterial);
        m_logs[i] = std::log(i % VarianceKinds == ScatteringVariance ? material : sums[i] / m_hits[layer]);
    }
    m_firstLogs = m_logs;
}

void LayerVariances::moveBy(std::vector<double> logSteps) {
    std::vector<float> factors;
    for (std::size_t i = 0; i < m_logs.size(); ++i) {
        const double next = std::clamp(m_logs[i] + logSteps[i], lowestLog, highestLogs[i % VarianceKinds]);
        factors.push_back(static_cast<float>(std::exp(next - m_logs[i])));
        m_logs[i] = next;
    }
    for (std::size_t layer = 0; layer < m_hits.size(); ++layer)
        m_model.layers[layer].material *= factors[layer * VarianceKinds + ScatteringVariance];
    for (shared::TrackHit& hit : m_sample.hits) {
        const float* ofLayer = &factors[std::size_t{hit.layer} * VarianceKinds];
        hit.varianceU *= ofLayer[AroundVariance];
        hit.varianceW *= ofLayer[hit.isOnDisc ? AlongVariance : AroundVariance]; // a barrel's comes of its lean
        hit.varianceZ *= ofLayer[AlongVariance];
    }
}

void LayerVariances::approach() {
    for (int step = 0; step < approachingSteps; ++step) {
        std::vector<VarianceScore> sums(m_logs.size());
        for (const TrackScores& track : scoreTracks(m_sample, m_model)) {
            for (const VarianceScore& score : track) {
                sums[score.variance].seen += score.seen;
                sums[score.variance].expected += score.expected;
            }
        }
        std::vector<double> logSteps(m_logs.size());
        for (const std::vector<std::size_t>& group : m_groups) {
            VarianceScore sum{.seen = 1e-3, .expected = 1e-3}; // what nothing shows stays as it is
            for (const std::size_t i : group) {
                sum.seen += std::max(sums[i].seen, 0.0);
                sum.expected += std::max(sums[i].expected, 0.0);
            }
            for (const std::size_t i : group)
                logSteps[i] = std::log(sum.seen / sum.expected);
        }
        moveBy(std::move(logSteps));
    }
}

/// The information is the covariance of the tracks' slopes, which spares the second derivatives.
LayerVariances::Derivatives LayerVariances::derivativesOfTracks() {
    const std::vector<double> zeros(m_logs.size());
    Derivatives sum{zeros, Cholesky::Matrix(m_logs.size(), zeros)};
    const std::vector<TrackScores> tracks = scoreTracks(m_sample, m_model);
    m_tracksUsed = tracks.size();
    for (const TrackScores& track : tracks) {
        for (const VarianceScore& one : track) {
            const double slope = (one.seen - one.expected) / 2;
            sum.slope[one.variance] += slope;
            double* row = sum.information[one.variance].data();
            for (const VarianceScore& other : track)
                row[other.variance] += slope * (other.seen - other.expected) / 2;
        }
    }
    return sum;
}

void LayerVariances::addLikeness(Derivatives& sum) const {
    constexpr double within = 1 / (spreadInVolume * spreadInVolume);
    constexpr double ofVolume = 1 / (spreadOfVolume * spreadOfVolume);
    for (const std::vector<std::size_t>& group : m_groups) {
        const double share = 1 / static_cast<double>(group.size());
        for (const std::size_t i : group) {
            for (const std::size_t j : group) {
                const double likeness = within * ((i == j ? 1 : 0) - share);
                sum.information[i][j] += likeness + ofVolume * share * share;
                sum.slope[i] -= likeness * m_logs[j] + ofVolume * share * share * (m_logs[j] - m_firstLogs[j]);
            }
        }
    }
    for (std::size_t i = 0; i < m_logs.size(); ++i)
        if (m_hits[i / VarianceKinds] == 0)
            sum.information[i][i] = 1;
}

bool LayerVariances::settle() {
    for (int step = 0; step < mostNewtonSteps; ++step) {
        Derivatives sum = derivativesOfTracks();
        addLikeness(sum);
        const Cholesky information(std::move(sum.information));
        std::vector<double> logSteps = information.solve(std::move(sum.slope));
        m_logErrors.resize(m_logs.size());
        bool isSettled = true;
        for (std::size_t i = 0; i < m_logs.size(); ++i) {
            m_logErrors[i] = std::sqrt(information.inverseAt(i));
            isSettled = isSettled && std::abs(logSteps[i]) < settledStep * m_logErrors[i];
            logSteps[i] = std::clamp(logSteps[i], -1.0, 1.0); // further off, the likelihood is no parabola
        }
        moveBy(std::move(logSteps));
        if (isSettled)
            return true;
    }
    return false;
}

std::vector<MeasuredLayer> LayerVariances::layers() const {
    std::vector<MeasuredLayer> measured;
    for (std::uint32_t layer = 0; layer < m_hits.size(); ++layer) {
        const auto estimate = [&](VarianceKind kind, double power) {
            const std::size_t i = std::size_t{layer} * VarianceKinds + kind;
            const double value = std::exp(power * m_logs[i]);
            return MeasuredValue{value, value * power * m_logErrors[i]};
        };
        if (m_hits[layer] > 0)
            measured.push_back({layer, m_hits[layer], estimate(AroundVariance, 0.5), estimate(AlongVariance, 0.5),
                                estimate(ScatteringVariance, 1)});
    }
    return measured;
}

} // namespace seedbed
