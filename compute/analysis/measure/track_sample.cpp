#include "compute/analysis/measure/track_sample.h"

#include "compute/stages/fit/fit_stage.h"

#include <numeric>
#include <set>

namespace seedbed {
namespace {

/// Three fix a helix, so it takes a fourth to show an error.
constexpr std::size_t fewestSampleLayers = 4;

std::vector<SampleTrack> particlesOf(std::span<const EventTruth> events) {
    std::vector<SampleTrack> tracks;
    for (const EventTruth& event : events) {
        if (!event.truth)
            continue;
        const Table& particles = event.truth->particles;
        for (std::size_t row = 0; row < particles.rowCount(); ++row) {
            const auto stated = [&](std::string_view name) {
                const Column* column = particles.find(name);
                return column ? column->values<float>()[row] : NAN;
            };
            tracks.push_back({{}, stated("pt"), stated("charge"), {stated("vx"), stated("vy"), stated("vz")}});
        }
    }
    return tracks;
}

/// A hit that particles share lies on none of their tracks, and is left out.
std::vector<SampleTrack> trueTracks(auto& batch, std::span<const shared::TrackHit> hits) {
    std::vector<SampleTrack> tracks = particlesOf(truthIndexOf(batch).events);
    const std::vector<std::uint32_t> owners = batch.backend().download(hitOwnersOf(batch));
    for (std::uint32_t row = 0; row < owners.size(); ++row)
        if (owners[row] < NOBODY)
            tracks[owners[row]].rows.push_back(row);
    for (SampleTrack& track : tracks) {
        const float vertexZ = std::isnan(track.vertex[2]) ? 0 : track.vertex[2];
        std::ranges::sort(track.rows, {}, [&](std::uint32_t row) {
            return std::pair(std::hypot(hits[row].x, hits[row].y, hits[row].z - vertexZ), hits[row].id);
        });
    }
    return tracks;
}

std::vector<SampleTrack> followedTracks(auto& batch) {
    const std::vector<std::uint32_t> rows = batch.backend().download(foundTracksOf(batch).hits);
    std::vector<SampleTrack> tracks;
    for (const FoundTrack& track : batch.backend().download(foundTracksOf(batch).tracks))
        tracks.push_back({{rows.begin() + track.firstHit, rows.begin() + track.firstHit + track.hitCount}});
    return tracks;
}

} // namespace

TrackSample sampleTracks(Pipeline& pipeline, TrackSource source) {
    TrackSample sample{.assumedQOverPt = static_cast<float>(1 / pipeline.study()[settings::assumedPt]),
                       .stop = pipeline.stopToken()};
    onBatch(pipeline, [&](auto& batch) {
        sample.hits = batch.backend().download(hitsToFitOf(batch));
        sample.tracks = source == TrackSource::Truth ? trueTracks(batch, sample.hits) : followedTracks(batch);
    });
    std::erase_if(sample.tracks, [&](const SampleTrack& track) {
        std::set<std::uint32_t> layers;
        for (const std::uint32_t row : track.rows)
            layers.insert(sample.hits[row].layer);
        return layers.size() < fewestSampleLayers;
    });
    return sample;
}

std::vector<SampleTrack> thinnedOut(const std::vector<SampleTrack>& tracks, std::size_t mostHits) {
    const std::size_t hits = std::transform_reduce(tracks.begin(), tracks.end(), std::size_t{0}, std::plus(),
                                                   [](const SampleTrack& track) { return track.rows.size(); });
    if (hits <= mostHits)
        return tracks;
    std::vector<SampleTrack> kept(tracks.size() * mostHits / hits + 1);
    for (std::size_t i = 0; i < kept.size(); ++i)
        kept[i] = tracks[i * tracks.size() / kept.size()];
    return kept;
}

} // namespace seedbed
