#include "compute/input/true_tracks/estimates.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

std::vector<float> copyOf(const Column& reals) {
    const auto values = reals.values<float>();
    return {values.begin(), values.end()};
}

/// Whether the value was missing.
bool fillIn(float& value, double estimate) {
    if (!std::isnan(value))
        return false;
    value = static_cast<float>(estimate);
    return true;
}

/// Hits in only two layers show a track if it is taken to come from the beam.
std::optional<ThreePointHelix> helixThrough(const LayeredHits& hits, std::span<const std::uint32_t> rows) {
    if (const std::optional<TrueTrack> track = TrueTrack::through(hits, rows))
        return track->helix();
    if (rows.empty() || hits.layerOf(rows.front()) == hits.layerOf(rows.back()))
        return std::nullopt;
    const auto radiusOf = [](SpacePoint point) { return std::hypot(point.x, point.y); };
    const auto [inner, outer] = std::ranges::minmax({hits.at(rows.front()), hits.at(rows.back())}, {}, radiusOf);
    const double z0 = inner.z - (outer.z - inner.z) * radiusOf(inner) / (radiusOf(outer) - radiusOf(inner));
    return std::isfinite(z0) ? std::optional(ThreePointHelix({0, 0, z0}, inner, outer)) : std::nullopt;
}

std::vector<std::uint32_t> incompleteParticles(const Table& particles, const ParticleListing& listing) {
    const auto pt = particles["pt"].values<float>(), eta = particles["eta"].values<float>(),
               vr = particles["vr"].values<float>();
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < pt.size(); ++row)
        if ((listing.isListed.empty() || listing.isListed[row]) &&
            (std::isnan(pt[row]) || std::isnan(eta[row]) || (listing.hasVertices && std::isnan(vr[row]))))
            rows.push_back(row);
    return rows;
}

} // namespace

void estimateFromHits(Truth& truth, const LayeredHits& hits, const ParticleListing& listing) {
    Table& particles = truth.particles;
    const std::vector<std::uint32_t> incomplete = incompleteParticles(particles, listing);
    if (incomplete.empty())
        return;
    const std::vector<std::vector<std::uint32_t>> rows = hitRowsOf(truth, incomplete);
    const auto pt = particles["pt"].values<float>();
    std::vector<float> eta = copyOf(particles["eta"]), phi = copyOf(particles["phi"]), vz = copyOf(particles["vz"]),
                       vr = copyOf(particles["vr"]);
    for (std::size_t i = 0; i < incomplete.size(); ++i) {
        const std::optional<ThreePointHelix> helix = helixThrough(hits, rows[i]);
        if (!helix)
            continue;
        const std::uint32_t particle = incomplete[i];
        truth.curvatures.resize(pt.size(), NAN);
        truth.curvatures[particle] = static_cast<float>(helix->curvature());
        const ThreePointHelix::Perigee perigee = helix->perigee();
        truth.evidence.estimatesMomenta |= std::isnan(pt[particle]);
        fillIn(eta[particle], helix->eta());
        fillIn(phi[particle], perigee.phi);
        if (listing.hasVertices) {
            truth.evidence.estimatesVertices |= fillIn(vr[particle], std::abs(perigee.d0));
            fillIn(vz[particle], perigee.z);
        }
    }
    particles.set("eta", std::move(eta));
    particles.set("phi", std::move(phi));
    particles.set("vz", std::move(vz));
    particles.set("vr", std::move(vr));
}

Table withEstimatedMomenta(Table particles, std::span<const float> curvatures, double field) {
    if (curvatures.empty() || field == 0)
        return particles;
    std::vector<float> pt = copyOf(particles["pt"]), charge = copyOf(particles["charge"]);
    for (std::size_t row = 0; row < curvatures.size(); ++row) {
        if (std::isnan(curvatures[row]) || !std::isnan(pt[row]))
            continue;
        fillIn(charge[row], curvatures[row] * field > 0 ? -1 : 1);
        fillIn(pt[row], ptPerTeslaMm * std::abs(field * charge[row] / curvatures[row]));
    }
    particles.set("pt", std::move(pt));
    particles.set("charge", std::move(charge));
    return particles;
}

} // namespace seedbed
