// Scores lists of hit ids, and runs the whole job on small inputs.
#pragma once

#include "compute/engine/run/suited_study.h"
#include "compute/input/loading/load.h"
#include "compute/stages/track_truth/track_particles.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/truth/particles.h"
#include "tests/support/test.h"

#include <unordered_map>

namespace seedbed::test {

using HitIds = std::vector<std::uint64_t>;
using TracksOfEvent = std::vector<HitIds>;
using Assigned = std::vector<std::pair<std::string, std::string>>;

struct Scored {
    Table tracks;
    Table particles;
    Counts counts;

    Measurement operator[](std::string_view key) const { return Metrics({stages::trackTruth}, counts)[key]; }
};

template <class Backend>
HitLists<Backend> listsOfIds(Backend& backend, const Hits<Backend>& hits, const std::vector<TracksOfEvent>& tracks) {
    const Column ids = download(backend, hits.table)["hit_id"];
    std::vector<std::uint32_t> starts{0}, rows, eventStarts{0};
    for (std::uint32_t event = 0; event < tracks.size(); ++event) {
        std::unordered_map<std::uint64_t, std::uint32_t> rowOfId;
        for (std::uint32_t row = hits.segments.eventStart(event); row < hits.segments.eventStart(event + 1); ++row)
            rowOfId[ids.integer(row)] = row;
        for (const HitIds& track : tracks[event]) {
            for (const std::uint64_t id : track)
                rows.push_back(rowOfId.at(id));
            starts.push_back(rows.size());
        }
        eventStarts.push_back(starts.size() - 1);
    }
    return {backend.upload(starts), backend.upload(rows), eventStarts};
}

/// There is a list of tracks for each of the data's events.
template <class Backend>
Scored scoredOn(Backend& backend, const Dataset& data, const std::vector<TracksOfEvent>& tracks, MatchRule rule) {
    const EventRange events{0, data.events.size()};
    const Hits<Backend> hits = uploadHits(backend, data, events);
    const HitLists<Backend> lists = listsOfIds(backend, hits, tracks);
    const TruthIndex<Backend> index = indexTruth(backend, data, events);
    const ScoringTruth<Backend> scoring = weighTruth(backend, index, data, events);
    const TrackMatch<Backend> match = matchTracks(
        backend, lists,
        {index, scoring, ownersOfHits(backend, index, hits), weightsOfHits(backend, index, scoring, hits)}, rule);

    const std::vector<bool> leftOut(events.size());
    const Table unseeded =
        particlesTable(index.events, {std::vector<std::uint32_t>(index.particleIds.size())}, Study(), leftOut);
    const MatchedBatch batch{index.events, leftOut, unseeded, match.counts};
    const auto bare = upload(backend, Table{{"track", std::vector<std::uint32_t>(lists.eventStarts.back())}});
    Scored scored{download(backend, withMatches(backend, bare, match, index)),
                  trackParticlesTable(batch, lists.eventStarts, data, 2),
                  countMatchedTracks(batch, scoring.eventWeights)};
    scored.counts["targets"] = std::ranges::count(unseeded["target"].values<std::uint32_t>(), 1U);
    return scored;
}

inline Scored scored(const Dataset& data, const std::vector<TracksOfEvent>& tracks,
                     MatchRule rule = MatchRule::Double) {
    Host host;
    return scoredOn(host, data, tracks, rule);
}

inline std::string cellsOf(const Column& column) {
    std::string text;
    for (std::size_t row = 0; row < column.size(); ++row)
        text += (row ? "," : "") + column.toText(row);
    return text;
}

/// Data, with the settings that suit it.
struct Tracked {
    explicit Tracked(const Assigned& assigned) {
        for (const auto& [key, text] : assigned)
            study.setText(key, text);
        data = loadDataset(study);
        study = suitedTo(study, traitsOf(*data));
    }

    static Tracked silicon(int particles, int events = 1) {
        return Tracked({{"input.paths", "example:silicon"},
                        {"example.particles", std::to_string(particles)},
                        {"example.events", std::to_string(events)}});
    }

    /// The same pipeline each time, on the reference.
    Pipeline& under(const Assigned& edits = {}, std::optional<EventRange> events = {}) const {
        Study edited = study;
        for (const auto& [key, text] : edits)
            edited.setText(key, text);
        pipeline->select(data, events.value_or(EventRange{0, data->events.size()}), edited);
        return *pipeline;
    }

    Study study;
    std::shared_ptr<const Dataset> data;
    std::unique_ptr<Pipeline> pipeline = Pipeline::create(nullptr);
};

} // namespace seedbed::test
