#include "compute/stages/track_picture/layer_visits.h"

#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/tracks/seed_of_track.h"
#include "compute/stages/truth/truth_stage.h"
#include "kernels/base/core/binning.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace seedbed {
namespace {

using shared::FollowStep;

/// Seeds the track's pass again where it was seeded, and brings over no more than following reads.
template <class Backend>
PassInput<Host> inputOfPass(Batch<Backend>& batch, const FoundTracks<Host>& found, const FoundTrack& track) {
    Backend& backend = batch.backend();
    const PassInput<Backend> input =
        preparePass(backend, gridOf(batch), batch.data(), trackerOf(batch), passesOf(batch).at(track.pass),
                    backend.upload(hitsFreeBefore(found, track.pass)), batch.stopToken());
    const Grid<Backend>& grid = input.free.grid;
    Host host;
    return {{{uploadPlan(host, grid.plan()), makeHits(host, Table(), grid.hits.segments),
              backend.download(grid.cellStarts)},
             backend.download(input.free.rows)},
            {backend.download(input.hits.hits), backend.download(input.hits.census)},
            backend.download(input.seeds),
            backend.download(input.nextInChain)};
}

/// Turns the steps of following one seed into visits.
class VisitReader {
public:
    VisitReader(const PassInput<Host>& input, const TrackerModel& model, const Seed& seed, const SeedTrace& trace)
        : m_input(input), m_model(model), m_seed(seed), m_trace(trace), m_beam(input.free.grid.plan().beam) {}

    std::vector<LayerVisit> read() const {
        std::vector<LayerVisit> visits;
        std::ranges::transform(m_trace.hits, std::back_inserter(visits), [&](auto hit) { return visitOfHit(hit); });
        if (visits.empty())
            return visits;
        const Point3 start = startOfTrack(m_trace.followed.track.atLastHit, m_beam);
        const auto reach = [&](const LayerVisit& visit) {
            return std::hypot(visit.place.x - start.x, visit.place.y - start.y, visit.place.z - start.z);
        };
        const float first = reach(visits.front());
        const float last = reach(visits.back());
        for (auto [layer, miss] : misses()) {
            const float own = reach(miss);
            if (std::ranges::count(visits, layer, &LayerVisit::layer) > 0)
                continue;
            if (own < first || own > last)
                miss.kind = VisitKind::NoHit;
            visits.insert(std::ranges::find_if(visits, [&](const auto& other) { return reach(other) > own; }), miss);
        }
        return visits;
    }

private:
    /// A step that follows a fork or a hit in the same layer has no search of its own.
    std::optional<SearchedWindow> windowOf(const FollowStep& step) const {
        for (const FollowStep& earlier : std::span(m_trace.steps.data(), &step + 1) | std::views::reverse)
            if (earlier.layer == step.layer && earlier.way == step.way && earlier.window.halfAlong > 0)
                return SearchedWindow{earlier.window, m_model.layers[step.layer].isDisc != 0, earlier.state.point.z,
                                      earlier.search.inWindow, earlier.search.nearestChi2};
        return std::nullopt;
    }

    /// The way in has the last word, since it knows the track better.
    LayerVisit visitOfHit(std::uint32_t hit) const {
        const shared::TrackHit& taken = m_input.hits.hits[hit];
        LayerVisit visit{.layer = taken.layer,
                         .place = {taken.x + m_beam.x, taken.y + m_beam.y, taken.z},
                         .row = m_input.free.rows[hit]};
        for (const FollowStep& step : m_trace.steps) {
            if (step.hit != hit || step.action == shared::TookKnownHit)
                continue;
            visit.kind = step.action == shared::TookOverlap ? VisitKind::Overlap : VisitKind::Hit;
            visit.window = windowOf(step);
        }
        if (hit == m_seed.bottom || hit == m_seed.middle || hit == m_seed.top)
            visit.kind = VisitKind::SeedHit;
        return visit;
    }

    /// By layer. The way in does not search again between the hits that it knows, so the first window stays.
    std::map<std::uint32_t, LayerVisit> misses() const {
        std::map<std::uint32_t, LayerVisit> found;
        for (const FollowStep& step : m_trace.steps) {
            if (step.action != shared::TookNoHit || step.coverage == shared::OutsideLayer)
                continue;
            const shared::TrackPoint& point = step.state.point;
            const LayerVisit miss{.layer = step.layer,
                                  .place = {point.x + m_beam.x, point.y + m_beam.y, point.z},
                                  .window = windowOf(step)};
            found.try_emplace(step.layer, miss).first->second.kind =
                step.coverage == shared::InsideLayer ? VisitKind::Hole : VisitKind::NoHit;
        }
        return found;
    }

    const PassInput<Host>& m_input;
    const TrackerModel& m_model;
    const Seed& m_seed;
    const SeedTrace& m_trace;
    Beam m_beam;
};

void addParticles(auto& batch, std::vector<LayerVisit>& visits) {
    const auto owners = batch.backend().download(hitOwnersOf(batch));
    const auto lists = batch.backend().download(truthIndexOf(batch).lists);
    const auto ids = batch.backend().download(truthIndexOf(batch).particleIds);
    for (LayerVisit& visit : visits) {
        if (!visit.row || owners.empty() || owners[*visit.row] == UNLABELLED)
            continue;
        visit.isLabelled = true;
        const auto from = [&](std::uint32_t least) {
            return shared::firstOwnerFrom(least, owners[*visit.row], lists.data());
        };
        for (std::uint32_t particle = from(0); particle != NOBODY; particle = from(particle + 1))
            visit.particles.push_back(ids[particle]);
    }
}

std::vector<LayerVisit> visitsOfOwnTrack(auto& batch, std::uint32_t track) {
    const auto& found = foundTracksOf(batch);
    const FoundTracks<Host> onHost{.tracks = batch.backend().download(found.tracks),
                                   .owners = batch.backend().download(found.owners)};
    const FoundTrack& own = onHost.tracks.at(track);
    const PassInput<Host> input = inputOfPass(batch, onHost, own);
    const TrackerModel& model = *trackerOf(batch).model;
    const shared::FollowRules& rules = passesOf(batch)[own.pass].rules;
    const Seed& seed = seedOfTrack(own, input, model, rules);
    return VisitReader(input, model, seed, traceSeed(input, model, rules, seed)).read();
}

std::vector<LayerVisit> visitsOfOutsideTrack(auto& batch, std::uint32_t track) {
    const OutsideLists& lists = outsideListsOf(batch, ResultKind::Tracks);
    const Segments& segments = gridOf(batch).hits.segments;
    std::vector<LayerVisit> visits;
    for (const std::uint32_t row : lists[track]) {
        const auto along = [&](const char* axis) { return lists.hits[axis].values<float>()[row]; };
        visits.push_back({.layer = shared::findRun(segments.starts.data(), segments.count(), row) % segments.layerCount,
                          .place = {along("x"), along("y"), along("z")},
                          .row = row});
    }
    return visits;
}

} // namespace

std::vector<LayerVisit> visitsOfTrack(Pipeline& pipeline, std::uint32_t track) {
    return onBatch(pipeline, [&](auto& batch) {
        std::vector<LayerVisit> visits =
            hasOutsideTracks(batch.study()) ? visitsOfOutsideTrack(batch, track) : visitsOfOwnTrack(batch, track);
        addParticles(batch, visits);
        return visits;
    });
}

std::optional<std::uint32_t> trackWithHit(Pipeline& pipeline, std::uint32_t row) {
    const std::uint32_t track = onBatch(
        pipeline, [&](auto& batch) { return batch.backend().download(foundTracksOf(batch).owners, row, 1).front(); });
    return track == NO_TRACK ? std::nullopt : std::optional(track);
}

} // namespace seedbed
