// Small inputs for the tracker, and its results in a form that can be compared.
#pragma once

#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/study_file.h"
#include "compute/input/loading/load.h"
#include "compute/stages/tracks/tracks.h"
#include "tests/support/test.h"

#include <fmt/core.h>

namespace seedbed::test {

/// Each is "key=value".
using Edits = std::vector<std::string>;

inline Study edited(Study study, const Edits& edits) {
    for (const std::string& edit : edits)
        study.setText(edit.substr(0, edit.find('=')), edit.substr(edit.find('=') + 1));
    return study;
}

struct TrackInput {
    Study study;
    std::shared_ptr<const Dataset> data;

    TrackInput with(const Edits& edits) const { return {edited(study, edits), data}; }
};

inline TrackInput exampleInput(const std::string& name, int particles, int events = 1) {
    Study study;
    applyPreset(study, name);
    study = edited(study, {"input.paths=example:" + name, fmt::format("example.particles={}", particles),
                           fmt::format("example.events={}", events)});
    return {study, loadDataset(study)};
}

/// Hits that are laid out by hand, with ids from 1.
class HandMadeHits {
public:
    void add(int layer, double x, double y, double z) {
        m_text += fmt::format("{},{},{},{},{}\n", ++m_count, x, y, z, layer);
    }

    /// Where a helix from the origin crosses a radius in a field of 2 T. A positive pT turns right.
    void addOnHelix(int layer, double r, double pt, double phi, double cotTheta) {
        const double radius = pt / (0.000299792458 * 2);
        const double halfTurn = std::asin(r / (2 * radius));
        add(layer, r * std::cos(phi - halfTurn), r * std::sin(phi - halfTurn), 2 * radius * halfTurn * cotTheta);
    }

    /// Gives barrels their length and their shape, with hits that line up with nothing.
    void addBarrelEnds(std::span<const double> radii) {
        for (int layer = 0; const double r : radii) {
            for (int i = 0; i < 12; ++i)
                add(layer, r * std::cos(2.4 * (i + 13 * layer)), r * std::sin(2.4 * (i + 13 * layer)),
                    i % 2 == 0 ? -900 - 7 * i : 900 + 7 * i);
            ++layer;
        }
    }

    TrackInput load(const Edits& edits = {}) const {
        Study study = edited({}, edits);
        study.set(settings::inputPaths, {m_folder.write("hits.csv", m_text).string()});
        return {study, loadDataset(study)};
    }

private:
    Folder m_folder;
    std::string m_text = "hit_id,x,y,z,layer_id\n";
    int m_count = 0;
};

template <class Backend>
Grid<Backend> gridOf(Backend& backend, const TrackInput& input, std::optional<EventRange> events = {}) {
    return buildGrid(backend,
                     uploadHits(backend, *input.data, events.value_or(EventRange{0, input.data->events.size()})),
                     uploadPlan(backend, planGrid(input.study, *input.data)));
}

struct TrackRun {
    std::optional<EventRange> events;
    std::optional<FollowTuning> tuning;
    std::optional<std::uint64_t> deviceBytes;
    std::stop_token stop;
};

struct TrackResult {
    FoundTracks<Host> found;
    std::vector<std::vector<std::uint64_t>> hitIds; ///< of each track
};

template <class Backend>
TrackResult tracksOn(Backend& backend, const TrackInput& input, const TrackRun& run) {
    requireValid(findTrackProblems(input.study, input.data.get(), std::nullopt));
    std::vector<Pass> passes = planPasses(input.study);
    for (Pass& pass : passes)
        pass.tuning = run.tuning;
    const Grid<Backend> grid = gridOf(backend, input, run.events);
    const FoundTracks<Backend> found = findTracks(
        backend, grid, *input.data, uploadTracker(backend, modelTracker(input.study, *input.data)), passes, run.stop);
    TrackResult result{{backend.download(found.tracks), backend.download(found.hits), backend.download(found.owners),
                        found.eventStarts, found.passes}};
    const Table hits = download(backend, grid.hits.table);
    for (const FoundTrack& track : result.found.tracks) {
        std::vector<std::uint64_t>& ids = result.hitIds.emplace_back();
        for (const std::uint32_t row : std::span(result.found.hits).subspan(track.firstHit, track.hitCount))
            ids.push_back(hits["hit_id"].integer(row));
    }
    return result;
}

/// A null device means the reference.
inline TrackResult tracksOf(const Device* device, const TrackInput& input, const TrackRun& run = {}) {
    if (!device) {
        Host host;
        return tracksOn(host, input, run);
    }
    Stream stream(*device, run.deviceBytes);
    return tracksOn(stream, input, run);
}

template <class T>
bool haveSameBytes(const std::vector<T>& one, const std::vector<T>& other) {
    return std::ranges::equal(std::as_bytes(std::span(one)), std::as_bytes(std::span(other)));
}

/// The first part in which they differ; empty if there is none.
inline std::string differenceBetween(const TrackResult& actual, const TrackResult& expected) {
    const auto counts = [](const PassYield& pass) {
        return std::array{pass.freeHits, pass.seeds, pass.candidates, pass.tracks};
    };
    if (!std::ranges::equal(actual.found.passes, expected.found.passes, {}, counts, counts))
        return "the passes' yields";
    if (!haveSameBytes(actual.found.tracks, expected.found.tracks))
        return "the tracks";
    if (actual.found.hits != expected.found.hits || actual.found.owners != expected.found.owners)
        return "the hits";
    return actual.found.eventStarts == expected.found.eventStarts ? "" : "the events' starts";
}

/// The blocking problems, as the command line prints them.
inline std::string refusalOf(const TrackInput& input) {
    return errorOf([&] { requireValid(findTrackProblems(input.study, input.data.get(), std::nullopt)); });
}

} // namespace seedbed::test
