#include "compute/stages/track_truth/track_curves.h"

#include "compute/base/core/parallel.h"
#include "kernels/stages/track_truth/track_match.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace seedbed {
namespace {

/// Compares particles with their best tracks.
class FitComparison {
public:
    FitComparison(const Table& tracks, const Table& particles) : m_trackRows(particles.rowCount(), NO_TRACK) {
        for (std::size_t i = 0; i < comparedParameters.size(); ++i) {
            const ComparedParameter& parameter = comparedParameters[i];
            m_columns[i] = {tracks[parameter.column].values<float>(),
                            parameter.isRelative ? std::span<const float>()
                                                 : tracks[fmt::format("sigma_{}", parameter.column)].values<float>(),
                            particles[parameter.trueColumn].values<float>(), parameter.column == "phi"};
        }
        const auto trackEvents = tracks["event"].values<std::uint64_t>(),
                   events = particles["event"].values<std::uint64_t>(),
                   trackOwners = tracks["particle_id"].values<std::uint64_t>(),
                   ids = particles["particle_id"].values<std::uint64_t>();
        const auto found = particles["found"].values<std::uint32_t>(),
                   best = particles["track"].values<std::uint32_t>();
        for (std::size_t row = 0, firstTrack = 0; row < ids.size(); ++row) {
            while (firstTrack < trackEvents.size() && trackEvents[firstTrack] < events[row])
                ++firstTrack;
            // A track that matches two particles is compared with the one that it is named after.
            if (found[row] && trackOwners[firstTrack + best[row]] == ids[row])
                m_trackRows[row] = firstTrack + best[row];
        }
    }

    void addTo(TrackBin& bin, std::uint32_t particle) const {
        constexpr float halfTurn = std::numbers::pi_v<float>;
        const std::uint32_t track = m_trackRows[particle];
        for (std::size_t i = 0; track != NO_TRACK && i < m_columns.size(); ++i) {
            const auto& [fitted, sigma, truth, isAzimuth] = m_columns[i];
            float residual = fitted[track] - truth[particle];
            if (comparedParameters[i].isRelative) {
                // Without a true q/p, the particle's pT is only an estimate from its hits.
                if (std::isfinite(residual / truth[particle] + m_columns[qopParameter].truth[particle]))
                    bin.residuals[i].add(residual / truth[particle]);
                continue;
            }
            if (isAzimuth && std::abs(residual) > halfTurn)
                residual -= std::copysign(2 * halfTurn, residual);
            if (std::isfinite(residual))
                bin.residuals[i].add(residual);
            if (const float pull = residual / sigma[track]; std::isfinite(pull))
                bin.pulls[i].add(pull);
        }
    }

private:
    struct Columns {
        std::span<const float> fitted, sigma, truth;
        bool isAzimuth = false;
    };

    std::vector<std::uint32_t> m_trackRows;
    std::array<Columns, comparedParameters.size()> m_columns;
};

void addToRate(Rate& sum, Rate more) {
    sum = {sum.part + more.part, sum.whole + more.whole};
}

void countTrackIn(TrackBin& bin, std::uint32_t kind) {
    const bool isKnown = kind != shared::UnknownTrack;
    addToRate(bin.fakes, {kind == shared::FakeTrack, isKnown});
    addToRate(bin.duplicates, {kind == shared::DuplicateTrack, isKnown});
}

std::vector<TrackBin> trackBinsAlong(CurveAxis axis, const Table& tracks, const Table& particles, const TruthCuts& cuts,
                                     const FitComparison& comparison) {
    const CurveBins edges(axis, cuts);
    const char* name = columnAlong(axis);
    const auto fitted = tracks[name].values<float>(), truth = particles[name].values<float>();
    const auto kinds = tracks["match"].values<std::uint32_t>();
    std::map<double, TrackBin> bins;
    for (std::size_t row = 0; row < kinds.size(); ++row)
        if (const double bin = edges.binOf(fitted[row]); std::isfinite(bin) && kinds[row] != shared::UnknownTrack)
            countTrackIn(bins[bin], kinds[row]);
    for (const std::uint32_t row : targetsWithoutCutOn(axis, particles, cuts))
        if (const double bin = edges.binOf(truth[row]); std::isfinite(bin))
            comparison.addTo(bins[bin], row);
    std::vector<TrackBin> curve;
    for (auto& [bin, counted] : bins) {
        counted.low = edges.lowEdge(bin);
        counted.high = edges.lowEdge(bin + 1);
        curve.push_back(std::move(counted));
    }
    return curve;
}

TrackBin overallBin(const Table& tracks, const Table& particles, const FitComparison& comparison) {
    TrackBin all;
    for (const std::uint32_t kind : tracks["match"].values<std::uint32_t>())
        countTrackIn(all, kind);
    const auto isTarget = particles["target"].values<std::uint32_t>();
    for (std::uint32_t row = 0; row < isTarget.size(); ++row)
        if (isTarget[row])
            comparison.addTo(all, row);
    return all;
}

void addTrackBin(TrackBin& sum, const TrackBin& more) {
    addToRate(sum.fakes, more.fakes);
    addToRate(sum.duplicates, more.duplicates);
    for (std::size_t i = 0; i < comparedParameters.size(); ++i) {
        sum.residuals[i].add(more.residuals[i]);
        sum.pulls[i].add(more.pulls[i]);
    }
}

} // namespace

TrackCurves trackCurves(const Table& tracks, const Table& particles, const TruthCuts& cuts) {
    const FitComparison comparison(tracks, particles);
    TrackCurves curves;
    const std::array<std::function<void()>, 4> parts{
        [&] { curves.along[0] = trackBinsAlong(CurveAxis::Eta, tracks, particles, cuts, comparison); },
        [&] { curves.along[1] = trackBinsAlong(CurveAxis::Pt, tracks, particles, cuts, comparison); },
        [&] { curves.overall = overallBin(tracks, particles, comparison); },
        [&] { curves.efficiency = efficiencyCurves(particles, cuts); }};
    parallelFor(parts.size(), [&](std::size_t i) { parts[i](); });
    return curves;
}

TrackBin overallTrackBin(const Table& tracks, const Table& particles) {
    return overallBin(tracks, particles, FitComparison(tracks, particles));
}

void addCurves(TrackCurves& sum, const TrackCurves& more) {
    addCurves(sum.efficiency, more.efficiency);
    addTrackBin(sum.overall, more.overall);
    for (std::size_t axis = 0; axis < sum.along.size(); ++axis) {
        for (const TrackBin& bin : more.along[axis]) {
            auto place = std::ranges::lower_bound(sum.along[axis], bin.low, {}, &TrackBin::low);
            if (place == sum.along[axis].end() || place->low != bin.low)
                place = sum.along[axis].insert(place, {bin.low, bin.high});
            addTrackBin(*place, bin);
        }
    }
}

} // namespace seedbed
