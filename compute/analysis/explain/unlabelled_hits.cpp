#include "compute/analysis/explain/unlabelled_hits.h"

#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "compute/stages/seeding/triplets.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_set>

namespace seedbed {
namespace {

/// How far from a track's path its own hit may lie: in mm, and as a share of the way from the nearest known hit. They
/// allow for a vertex off the beam and for scattering.
constexpr float leastMiss = 1;
constexpr float missPerLength = 0.02F;

float turnBetween(float from, float to) {
    return std::remainder(to - from, 2 * std::numbers::pi_v<float>);
}

} // namespace

UnlabelledHits::UnlabelledHits(const Event& event, const SearchedEvent& searched, const SearchedBatch& batch)
    : m_beam(batch.data->beam) {
    if (std::ranges::count(event.truth->labelled, 0) == 0)
        return;
    const auto [first, count] = rowsOfEvent(batch.claimedParticles, event.number);
    const auto claimants = batch.claimedParticles["particle"].values<std::uint32_t>().subspan(first, count);
    m_claimants.assign(claimants.begin(), claimants.end());

    std::unordered_set<std::uint64_t> unlabelled;
    const Column& idsAsRead = event.hits["hit_id"];
    for (std::size_t row = 0; row < idsAsRead.size(); ++row)
        if (!event.truth->labelled[row])
            unlabelled.insert(idsAsRead.integer(row));
    const bool links = batch.study[settings::bookletMethod] == Method::Links;
    const TripletCuts cuts = deriveTripletCuts(links ? Study() : batch.study);
    const TripletHits hits(searched.hits(), m_beam, cuts);
    const Column& ids = searched.hits()["hit_id"];
    for (std::uint32_t row = 0; row < ids.size(); ++row)
        if (unlabelled.contains(ids.integer(row)) && (links || takesPart(cuts, hits.polar(row))))
            m_places.push_back(placeOf(searched.hit(row)));
}

bool UnlabelledHits::mayGiveSeedTo(std::uint32_t particle) const {
    return std::ranges::binary_search(m_claimants, particle);
}

bool UnlabelledHits::fillGapIn(std::span<const TrackHit> track) const {
    std::vector<Place> own;
    std::ranges::transform(track, std::back_inserter(own), [this](const TrackHit& hit) { return placeOf(hit); });
    return !own.empty() && std::ranges::any_of(m_places, [&](const Place& hit) {
        return std::ranges::count(own, hit.layer, &Place::layer) == 0 && isOnPath(hit, own);
    });
}

UnlabelledHits::Place UnlabelledHits::placeOf(const TrackHit& hit) const {
    const float x = hit.x - m_beam.x, y = hit.y - m_beam.y;
    return {hit.layer, std::hypot(x, y), std::atan2(y, x), hit.z};
}

/// The path is the line in r, z and φ through the track's nearest hits in two layers.
bool UnlabelledHits::isOnPath(const Place& hit, std::span<const Place> track) {
    const auto squaredWayTo = [&](const Place& own) {
        return (own.r - hit.r) * (own.r - hit.r) + (own.z - hit.z) * (own.z - hit.z);
    };
    const Place nearest = std::ranges::min(track, {}, squaredWayTo);
    const Place next = std::ranges::min(
        track, {}, [&](const Place& own) { return own.layer == nearest.layer ? INFINITY : squaredWayTo(own); });
    const float stepR = next.r - nearest.r, stepZ = next.z - nearest.z;
    const float step = std::hypot(stepR, stepZ);
    if (next.layer == nearest.layer || step == 0)
        return false;
    const float along = ((hit.r - nearest.r) * stepR + (hit.z - nearest.z) * stepZ) / step;
    const float across = ((hit.r - nearest.r) * stepZ - (hit.z - nearest.z) * stepR) / step;
    const float phi = nearest.phi + along / step * turnBetween(nearest.phi, next.phi);
    return std::hypot(across, hit.r * turnBetween(phi, hit.phi)) < leastMiss + missPerLength * std::abs(along);
}

} // namespace seedbed
