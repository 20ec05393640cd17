#include "compute/stages/track_truth/track_particles.h"

#include "compute/base/core/parallel.h"
#include "compute/input/experiments/velo_categories.h"
#include "compute/input/tables/table_file.h"
#include "compute/stages/track_truth/hit_weights.h"
#include "compute/stages/track_truth/true_perigee.h"
#include "compute/stages/truth/particles.h"

#include <cmath>

namespace seedbed {
namespace {

/// An event's score is rounded down to so many parts, so that batches and shards add up exactly.
constexpr std::uint64_t pointsOfEvent = 1'000'000'000;

/// Empty for an event that has no rows in `particles`.
std::span<const shared::ParticleMatches> matchesIn(const MatchedBatch& batch, std::size_t event) {
    return std::span(batch.counts.ofParticles)
        .subspan(batch.events[event].firstParticle, batch.leftOut[event] ? 0 : batch.events[event].layers.size());
}

Schema categoryFields(const Dataset& data) {
    Schema fields;
    if (data.format == "VELO")
        for (const std::string name : veloCategories)
            fields.push_back({name, name == "pid" ? ColumnType::Int32 : ColumnType::Flag, true});
    return fields;
}

Column categoryOf(const Table& particles, const Field& field) {
    const std::vector<float> given = realsOf(particles, field.name);
    std::vector<std::int32_t> codes(given.size());
    std::vector<std::uint32_t> flags(given.size());
    std::vector<std::uint8_t> missing(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
        missing[i] = !(std::abs(given[i]) < 0x1p31F);
        codes[i] = missing[i] ? 0 : static_cast<std::int32_t>(given[i]);
        flags[i] = codes[i] != 0;
    }
    const Column column = field.type == ColumnType::Flag ? Column::flags(std::move(flags)) : Column(std::move(codes));
    return column.withMissing(std::move(missing));
}

Table trackColumnsOf(const Truth& truth, std::span<const shared::ParticleMatches> matches, std::uint32_t firstTrack) {
    std::vector<std::uint32_t> found(matches.size()), tracks = found, best = found, sharedHits = found;
    std::vector<std::uint8_t> lost(matches.size());
    for (std::size_t i = 0; i < matches.size(); ++i) {
        found[i] = matches[i].tracks > 0;
        lost[i] = !found[i];
        tracks[i] = matches[i].tracks;
        best[i] = found[i] ? matches[i].bestTrack - firstTrack : 0;
        sharedHits[i] = matches[i].sharedHits;
    }
    return {{"found", Column::flags(std::move(found))},
            {"hits", countHitsOfParticles(truth)},
            {"tracks", std::move(tracks)},
            {"track", Column(std::move(best)).withMissing(std::move(lost))},
            {"hits_on_track", std::move(sharedHits)}};
}

} // namespace

Counts countMatchedTracks(const MatchedBatch& batch, std::span<const std::uint32_t> eventWeights) {
    auto isTarget = batch.particles["target"].values<std::uint32_t>().begin();
    std::uint64_t matchedTargets = 0, points = 0, mostPoints = 0;
    for (std::size_t event = 0; event < batch.events.size(); ++event) {
        for (const shared::ParticleMatches& matches : matchesIn(batch, event))
            matchedTargets += *isTarget++ != 0 && matches.tracks > 0;
        if (eventWeights[event] > 0 && !batch.leftOut[event]) {
            points += pointsOfEvent * batch.counts.scoredWeights[event] / eventWeights[event];
            mostPoints += pointsOfEvent;
        }
    }
    const std::vector<std::uint32_t>& kinds = batch.counts.ofKinds;
    return {{"matched_targets", matchedTargets},
            {"known_tracks", kinds[shared::MatchedTrack] + kinds[shared::DuplicateTrack] + kinds[shared::FakeTrack]},
            {"fake_tracks", kinds[shared::FakeTrack]},
            {"duplicate_tracks", kinds[shared::DuplicateTrack]},
            {"unknown_tracks", kinds[shared::UnknownTrack]},
            {"trackml_points", points},
            {"most_trackml_points", mostPoints}};
}

std::vector<Metric> trackTruthMetrics() {
    std::vector<Metric> metrics{
        {.key = "matched_targets", .label = "Matched targets", .better = Better::Higher, .shown = Shown::InComparisons},
        {.key = "track_efficiency",
         .label = "Track efficiency",
         .help = "Targets that a track matches.",
         .kind = MetricKind::Rate,
         .part = "matched_targets",
         .whole = "targets",
         .better = Better::Higher},
        {.key = "unknown_tracks",
         .label = "Unknown tracks",
         .help = "Tracks with under three labelled hits, such as those outside the volumes that have truth. They "
                 "cannot be judged, so they are in neither of the rates.",
         .shown = Shown::InComparisons},
        {.key = "track_fake_rate",
         .label = "Fake tracks",
         .help = "Tracks that match no particle, target or not.",
         .kind = MetricKind::Rate,
         .part = "fake_tracks",
         .whole = "known_tracks",
         .better = Better::Lower},
        {.key = "track_duplicate_rate",
         .label = "Duplicate tracks",
         .help = "Tracks beyond the best one of each particle.",
         .kind = MetricKind::Rate,
         .part = "duplicate_tracks",
         .whole = "known_tracks",
         .better = Better::Lower},
        {.key = "trackml_score",
         .label = "TrackML score",
         .help =
             "The weight of the hits that are on their own particle's track, as a share of the event's; the mean of "
             "the events. Where only some hits are labelled, it is above a leaderboard's.",
         .kind = MetricKind::Ratio,
         .part = "trackml_points",
         .whole = "most_trackml_points",
         .better = Better::Higher}};
    for (Metric& metric : metrics)
        metric.needsTruth = true;
    return metrics;
}

Schema trackParticlesSchema(const Dataset& data) {
    using enum ColumnType;
    Schema schema = withAzimuth(particlesSchema());
    schema.insert(schema.end(), {{"hits", UInt32},
                                 {"tracks", UInt32},
                                 {"track", UInt32, true},
                                 {"hits_on_track", UInt32},
                                 {"qop", Real},
                                 {"d0", Real},
                                 {"z0", Real},
                                 {.name = "perigee_phi", .type = Real, .isAzimuth = true},
                                 {"theta", Real}});
    std::ranges::copy(categoryFields(data), std::back_inserter(schema));
    return schema;
}

Table trackParticlesTable(const MatchedBatch& batch, std::span<const std::uint32_t> trackStarts, const Dataset& data,
                          double fieldTesla) {
    const Truth none;
    std::vector<Table> parts(std::max<std::size_t>(batch.events.size(), 1));
    parallelFor(parts.size(), [&](std::size_t event) {
        const auto matches =
            batch.events.empty() ? std::span<const shared::ParticleMatches>() : matchesIn(batch, event);
        const Truth& truth = matches.empty() ? none : *batch.events[event].truth;
        parts[event] = trackColumnsOf(truth, matches, trackStarts[event]);
        const Table perigees = truePerigees(truth, fieldTesla);
        for (const auto& [name, column] : perigees.columns())
            parts[event].set(name, column);
        for (const Field& field : categoryFields(data))
            parts[event].set(field.name, categoryOf(truth.particles, field));
    });
    Table particles = batch.particles;
    const Table added = concatenate(parts);
    for (const auto& [name, column] : added.columns())
        particles.set(name, column);
    return particles;
}

} // namespace seedbed
