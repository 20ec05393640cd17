#include "compute/base/core/mapped.h"
#include "compute/base/core/quantile.h"
#include "compute/input/true_tracks/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace seedbed {
namespace {

/// Enough to measure a field to a few parts in a thousand, in well under a millisecond.
constexpr std::uint32_t mostExamined = 200;

/// What one track says of the field.
struct FieldSample {
    float tesla = 0;
    float pt = 0;
    float absEta = 0;
};

/// Evenly among the links, so that particles without hits take no place.
std::vector<std::uint32_t> sampleOfOwners(const Truth& truth) {
    std::vector<std::uint8_t> isTaken(truth.particles.rowCount());
    const std::size_t step = isTaken.size() <= mostExamined ? 1 : truth.owners.size() / mostExamined + 1;
    std::vector<std::uint32_t> sample;
    for (std::size_t link = 0; link < truth.owners.size(); link += step)
        if (std::exchange(isTaken[truth.owners[link]], 1) == 0)
            sample.push_back(truth.owners[link]);
    return sample;
}

bool countPass(Passes& passes, bool passed) {
    ++passes.judged;
    passes.passed += passed ? 1 : 0;
    return passed;
}

/// Keeps the half that ranks lowest, unless they are few.
template <class Rank>
void keepBetterHalf(std::vector<FieldSample>& samples, const Rank& rankOf) {
    constexpr std::size_t fewTracks = 20;
    std::ranges::sort(samples, {}, [&](const FieldSample& sample) { return std::pair(rankOf(sample), sample.tesla); });
    samples.resize(std::min(samples.size(), std::max(fewTracks, samples.size() / 2)));
}

/// Whether the tracks agree on the field's size but not on its sign, as where PDG codes were stored without theirs.
bool signsSayNothing(std::span<const FieldSample> samples) {
    const std::size_t negative = std::ranges::count_if(samples, [](const FieldSample& one) { return one.tesla < 0; });
    if (samples.size() < 8 || 5 * std::min(negative, samples.size() - negative) < samples.size())
        return false;
    std::vector<float> sizes = mapped(samples, [](const FieldSample& one) { return std::abs(one.tesla); });
    std::ranges::sort(sizes);
    return sizes[3 * sizes.size() / 4] < 1.3F * sizes[sizes.size() / 4];
}

void describeFields(EventEvidence& evidence, std::vector<FieldSample> samples) {
    std::ranges::sort(samples, {}, &FieldSample::pt);
    evidence.pt = samples[samples.size() / 2].pt;
    // A solenoid's field falls towards its ends. Slow tracks lose energy, and stiff ones hardly bend.
    constexpr float bestPt = 2;
    keepBetterHalf(samples, [](const FieldSample& sample) { return sample.absEta; });
    keepBetterHalf(samples, [](const FieldSample& sample) { return std::max(sample.pt / bestPt, bestPt / sample.pt); });
    evidence.fieldTracks = samples.size();
    std::ranges::sort(samples, {}, &FieldSample::tesla);
    for (std::size_t i = 0; i < evidence.fields.size(); ++i)
        evidence.fields.at(i) = samples[(2 * i + 1) * samples.size() / (2 * evidence.fields.size())].tesla;
}

/// The point that tracks in all directions pass through, by least squares on the nearer ones; nothing if there is none.
std::optional<BeamOffset> commonPointOf(std::vector<ThreePointHelix::Perigee> tracks) {
    constexpr std::size_t fewest = 8;
    if (tracks.size() < fewest)
        return std::nullopt;
    BeamOffset point;
    const auto missOf = [&](const ThreePointHelix::Perigee& track) {
        return std::abs(track.d0 + point.x * std::sin(track.phi) - point.y * std::cos(track.phi));
    };
    std::vector<std::pair<double, std::size_t>> misses(tracks.size());
    for (int round = 0; round < 3; ++round) {
        for (std::size_t i = 0; i < tracks.size(); ++i)
            misses[i] = {missOf(tracks[i]), i};
        std::ranges::sort(misses);
        double xx = 0, xy = 0, yy = 0, xd = 0, yd = 0;
        for (const auto& [miss, i] : std::span(misses).first(3 * tracks.size() / 4)) {
            const double x = -std::sin(tracks[i].phi), y = std::cos(tracks[i].phi);
            xx += x * x;
            xy += x * y;
            yy += y * y;
            xd += x * tracks[i].d0;
            yd += y * tracks[i].d0;
        }
        const double determinant = xx * yy - xy * xy;
        if (determinant < 0.05 * (xx + yy) * (xx + yy)) // they head one way
            return std::nullopt;
        point = {(xd * yy - yd * xy) / determinant, (yd * xx - xd * xy) / determinant};
    }
    const bool isSharp = 5 * misses[tracks.size() / 2].first < std::max(1.0, std::hypot(point.x, point.y));
    return isSharp ? std::optional(point) : std::nullopt;
}

bool isCentralAndBent(const ThreePointHelix& helix) {
    return std::abs(helix.eta()) < 2 && helix.turn() > 0.02;
}

} // namespace

EventEvidence examineTruth(const Truth& truth, const LayeredHits& hits) {
    constexpr double aimTolerance = 0.1; // in θ, well beyond scattering
    constexpr std::size_t fewestBent = 3;
    const auto pt = truth.particles["pt"].values<float>(), eta = truth.particles["eta"].values<float>(),
               charge = truth.particles["charge"].values<float>();
    EventEvidence evidence{.statesCharges = holdsAValue(truth.particles["charge"])};
    const std::vector<std::uint32_t> sample = sampleOfOwners(truth);
    const std::vector<std::vector<std::uint32_t>> rows = hitRowsOf(truth, sample);
    std::vector<FieldSample> fields;
    std::vector<double> firstRadii, firstBentRadii;
    std::vector<ThreePointHelix::Perigee> perigees;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const std::uint32_t particle = sample[i];
        const std::optional<TrueTrack> track = TrueTrack::through(hits, rows[i]);
        if (!track || !countPass(evidence.onTracks, track->isSmooth()))
            continue;
        firstRadii.push_back(std::hypot(track->firstHit().x, track->firstHit().y));
        if (isCentralAndBent(track->helix()))
            firstBentRadii.push_back(firstRadii.back());
        const ThreePointHelix& helix = track->helix();
        if (std::abs(helix.eta()) < 2)
            perigees.push_back(helix.perigee());
        const double statedTheta = 2 * std::atan(std::exp(-double{eta[particle]}));
        if (!std::isnan(statedTheta) &&
            !countPass(evidence.aimed, std::abs(helix.theta() - statedTheta) < aimTolerance))
            continue;
        const double bending = helix.curvature() * pt[particle] / ptPerTeslaMm;
        if (const double tesla = evidence.statesCharges ? -bending / charge[particle] : std::abs(bending);
            std::isfinite(tesla) && std::isfinite(helix.eta()) && pt[particle] > 0)
            fields.push_back({static_cast<float>(tesla), pt[particle], static_cast<float>(std::abs(helix.eta()))});
    }
    evidence.firstRadius = firstRadii.empty() ? 0 : static_cast<float>(medianOf(firstRadii));
    evidence.firstBentRadius = firstBentRadii.size() >= fewestBent ? static_cast<float>(medianOf(firstBentRadii)) : 0;
    evidence.beam = commonPointOf(std::move(perigees));
    if (signsSayNothing(fields)) {
        evidence.statesCharges = false;
        for (FieldSample& field : fields)
            field.tesla = std::abs(field.tesla);
    }
    if (!fields.empty())
        describeFields(evidence, std::move(fields));
    return evidence;
}

} // namespace seedbed
