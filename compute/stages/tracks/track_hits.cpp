#include "compute/stages/tracks/track_hits.h"

#include "compute/base/core/parallel.h"
#include "compute/stages/hits/hit_numbers.h"
#include "compute/stages/seeding/triplet_hits.h"

namespace seedbed {
namespace {

/// The columns of a hit's variances around the beam, in r and in z. No column has an empty name.
std::array<std::string_view, 3> varianceColumns(const TrackerModel& model) {
    if (!model.usesHitVariances)
        return {};
    return {"var_local0", varianceRColumn, varianceZColumn};
}

} // namespace

TrackHits<Host> makeTrackHits(Host& /*host*/, const Grid<Host>& grid, const Tracker<Host>& tracker) {
    const Table& table = grid.hits.table;
    const Segments& segments = grid.hits.segments;
    const Beam beam = grid.plan().beam;
    const auto x = table["x"].values<float>(), y = table["y"].values<float>(), z = table["z"].values<float>();
    const Column& ids = table["hit_id"];
    const auto names = varianceColumns(*tracker.model);
    const std::array variances{table.find(names[0]), table.find(names[1]), table.find(names[2])};
    const auto inputAt = [&](std::uint32_t row) {
        return shared::InputHit{x[row] - beam.x,
                                y[row] - beam.y,
                                z[row],
                                numberAt(variances[0], row),
                                numberAt(variances[1], row),
                                numberAt(variances[2], row)};
    };

    TrackHits<Host> made{std::vector<shared::TrackHit>(segments.hitCount()),
                         std::vector<shared::LayerCensus>(segments.count())};
    parallelFor(segments.count(), [&](std::size_t segment) {
        const std::uint32_t number = segment % segments.layerCount;
        const TrackLayer* layer = &tracker.layers[number];
        shared::LayerCensus& census = made.census[segment];
        for (std::uint32_t row = segments.starts[segment]; row < segments.starts[segment + 1]; ++row) {
            const shared::TrackHit hit = shared::placedHit(inputAt(row), layer);
            ++census.hits[shared::bandOf(layer, hit.along)];
            census.varianceAround = std::max(census.varianceAround, shared::as_uint(hit.varianceU));
            census.varianceAlong = std::max(census.varianceAlong, shared::as_uint(shared::varianceAlongLayer(hit)));
        }
        for (int band = 0; band < CENSUS_BANDS; ++band)
            shared::completeBand(&census, layer, band);
        for (std::uint32_t row = segments.starts[segment]; row < segments.starts[segment + 1]; ++row)
            made.hits[row] = shared::trackHitOf(inputAt(row), ids.integer(row), number, layer, &census);
    });
    return made;
}

TrackHits<Stream> makeTrackHits(Stream& stream, const Grid<Stream>& grid, const Tracker<Stream>& tracker) {
    const DeviceTable& table = grid.hits.table;
    const Segments& segments = grid.hits.segments;
    const auto names = varianceColumns(*tracker.model);
    const shared::InputHitColumns columns{table.offset("x"),
                                          table.offset("y"),
                                          table.offset("z"),
                                          planesOrNone(table, names[0]),
                                          planesOrNone(table, names[1]),
                                          planesOrNone(table, names[2]),
                                          planesOrNone(table, "hit_id")};
    TrackHits<Stream> made{stream.allocate<shared::TrackHit>(segments.hitCount()),
                           stream.zeros<shared::LayerCensus>(segments.count())};
    const auto launch = [&](std::string_view kernel, const auto&... results) {
        stream.launch({"stages/tracks/track_hits.cl", kernel}, Shape::items(segments.hitCount()), table.words(),
                      columns, grid.plan().beam, grid.hits.starts, segments.count(), segments.layerCount,
                      tracker.layers, results...);
    };
    launch("takeCensus", made.census);
    stream.launch({"stages/tracks/track_hits.cl", "completeCensus"}, Shape::items(made.census.size() * CENSUS_BANDS),
                  segments.count(), segments.layerCount, tracker.layers, made.census);
    launch("writeTrackHits", made.census, made.hits);
    return made;
}

} // namespace seedbed
