#include "compute/booklet/booklet_tables.h"

#include "compute/core/parallel.h"

#include <numeric>

namespace seedbed {
namespace {

Column hitColumn(Host& /*host*/, const Hits<Host>& hits, std::string_view name) {
    return hits.table[name];
}

Column hitColumn(Stream& stream, const Hits<Stream>& hits, std::string_view name) {
    const DeviceTable& all = hits.table;
    const DeviceTable one(stream, {all.schema()[*findField(all.schema(), name)]}, all.rowCount());
    stream.copy(all.words(), all.offset(name), one.words(), 0, one.words().size());
    return download(stream, one)[name];
}

ColumnType hitIdType(const Schema& hits) {
    return hits[findField(hits, "hit_id").value()].type;
}

template <class Record, class T>
std::vector<T> memberOfEach(const std::vector<Record>& records, T Record::* member) {
    std::vector<T> values(records.size());
    std::ranges::transform(records, values.begin(), member);
    return values;
}

/// `event`, and under `name` the numbers from 0 up to `count`, for each event.
Table numberedInEvents(const Segments& segments, const char* name, std::uint32_t count) {
    std::vector<std::uint64_t> events;
    std::vector<std::uint32_t> numbers;
    for (const std::uint64_t event : segments.eventNumbers) {
        events.resize(events.size() + count, event);
        numbers.resize(events.size());
        std::iota(numbers.end() - count, numbers.end(), 0);
    }
    return {{"event", std::move(events)}, {name, std::move(numbers)}};
}

Table idsOf(const std::vector<Seed>& seeds, const Column& hitIds) {
    return {{"bottom", hitIds.gather(memberOfEach(seeds, &Seed::bottom))},
            {"middle", hitIds.gather(memberOfEach(seeds, &Seed::middle))},
            {"top", hitIds.gather(memberOfEach(seeds, &Seed::top))}};
}

template <class On>
Table pointsOf(On& on, const Hits<On>& hits, const std::vector<Seed>& seeds) {
    std::vector<std::uint32_t> rows(3 * seeds.size());
    for (auto next = rows.begin(); const Seed& seed : seeds)
        next = std::ranges::copy(std::array{seed.bottom, seed.middle, seed.top}, next).out;
    Table points;
    for (const char* name : {"x", "y", "z"})
        points.set(name, hitColumn(on, hits, name).gather(rows));
    return points;
}

/// `eta`, `phi` and `z0` of the line from each seed's first hit to its second. As in the pair cuts, the line is drawn
/// in r and z.
Table seedDirections(const Table& points, Beam beam) {
    const auto x = points["x"].values<float>();
    const auto y = points["y"].values<float>();
    const auto z = points["z"].values<float>();
    const std::size_t count = x.size() / 3;
    std::vector<float> etas(count), phis(count), z0s(count);
    const auto measure = [&](std::size_t seed) {
        const std::size_t first = 3 * seed;
        const std::size_t second = first + 1;
        const double r = shared::radiusOf(x[second] - beam.x, y[second] - beam.y);
        const double dr = r - shared::radiusOf(x[first] - beam.x, y[first] - beam.y);
        const double cotTheta = (double{z[second]} - z[first]) / dr;
        // A chain can run inwards, as one does that flies towards −z through discs.
        const float outwards = dr < 0 ? -1 : 1;
        etas[seed] = static_cast<float>(std::asinh(cotTheta));
        phis[seed] = shared::azimuthOf(outwards * (x[second] - x[first]), outwards * (y[second] - y[first]));
        z0s[seed] = static_cast<float>(z[second] - r * cotTheta);
    };
    constexpr std::size_t seedsInTask = 8192; // enough to repay the start of a thread
    parallelFor(divideUp(count, seedsInTask), [&](std::size_t task) {
        for (std::size_t seed = task * seedsInTask; seed < std::min((task + 1) * seedsInTask, count); ++seed)
            measure(seed);
    });
    return {{"eta", std::move(etas)}, {"phi", std::move(phis)}, {"z0", std::move(z0s)}};
}

} // namespace

Schema seedsSchema(const Schema& hits) {
    using enum ColumnType;
    const ColumnType id = hitIdType(hits);
    return {{"event", UInt64},
            {"row", UInt32},
            {"bottom", id},
            {"middle", id},
            {"top", id},
            {"length", UInt32},
            {"weight", Real},
            {"pt", Real},
            {"eta", Real},
            {"phi", Real},
            {"d0", Real},
            {"z0", Real},
            {"is_true", Flag, true},
            {"particle_id", UInt64, true}};
}

Schema rowsSchema() {
    return {{"event", ColumnType::UInt64}, {"row"}, {"start"}, {"count"}};
}

Schema blocksSchema() {
    return {{"event", ColumnType::UInt64}, {"block"}, {"start"}, {"count"}, {"first_dynamic"}};
}

Schema middlesSchema(const Schema& hits) {
    return {{"event", ColumnType::UInt64},
            {"hit_id", hitIdType(hits)},
            {"bottom_pairs"},
            {"top_pairs"},
            {"triplets", ColumnType::UInt64},
            {"layer"}};
}

template <class On>
Table seedsTable(On& on, const Grid<On>& grid, const Booklet<On>& booklet, const TruthMatch& match) {
    const std::vector<Seed> seeds = on.download(booklet.sorted.seeds);
    std::vector<std::uint32_t> segments;
    for (std::uint32_t segment = 0; segment < grid.hits.segments.count(); ++segment)
        segments.resize(booklet.sorted.rowStarts[segment + 1], segment);
    const Table places = numberedInEvents(grid.hits.segments, "row", booklet.rules.rowCount).gather(segments);
    const Table ids = idsOf(seeds, hitColumn(on, grid.hits, "hit_id"));
    const Table directions = seedDirections(pointsOf(on, grid.hits, seeds), grid.plan().beam);
    return {{"event", places["event"]},
            {"row", places["row"]},
            {"bottom", ids["bottom"]},
            {"middle", ids["middle"]},
            {"top", ids["top"]},
            {"length", memberOfEach(seeds, &Seed::length)},
            {"weight", memberOfEach(seeds, &Seed::weight)},
            {"pt", memberOfEach(seeds, &Seed::pt)},
            {"eta", directions["eta"]},
            {"phi", directions["phi"]},
            {"d0", memberOfEach(seeds, &Seed::d0)},
            {"z0", directions["z0"]},
            {"is_true", match.isTrue},
            {"particle_id", match.particleIds}};
}

template <class On>
Table rowsTable(const Grid<On>& grid, const Booklet<On>& booklet) {
    const std::vector<std::uint32_t>& inBatch = booklet.sorted.rowStarts;
    std::vector<std::uint32_t> starts, counts;
    for (std::uint32_t segment = 0; segment < grid.hits.segments.count(); ++segment) {
        starts.push_back(inBatch[segment] - inBatch[segment - segment % booklet.rules.rowCount]);
        counts.push_back(inBatch[segment + 1] - inBatch[segment]);
    }
    Table table = numberedInEvents(grid.hits.segments, "row", booklet.rules.rowCount);
    table.set("start", std::move(starts));
    table.set("count", std::move(counts));
    return table;
}

template <class On>
Table blocksTable(On& on, const Grid<On>& grid, const Booklet<On>& booklet) {
    const std::vector<SeedBlock> blocks = on.download(booklet.schedule.blocks);
    std::vector<std::uint32_t> firstDynamic;
    for (const std::uint32_t ofEvent : on.download(booklet.schedule.firstDynamic))
        firstDynamic.resize(firstDynamic.size() + booklet.rules.blockCount, ofEvent);
    Table table = numberedInEvents(grid.hits.segments, "block", booklet.rules.blockCount);
    table.set("start", memberOfEach(blocks, &SeedBlock::start));
    table.set("count", memberOfEach(blocks, &SeedBlock::count));
    table.set("first_dynamic", std::move(firstDynamic));
    return table;
}

template <class On>
Table middlesTable(On& on, const Grid<On>& grid, const FoundSeeds<On>& found) {
    const Segments& segments = grid.hits.segments;
    const Column ids = hitColumn(on, grid.hits, "hit_id");
    const std::vector<std::uint32_t> isMiddle = on.download(found.middles.isMiddle);
    std::vector<std::uint32_t> hits, segmentOfHit;
    for (std::uint32_t segment = 0; segment < segments.count(); ++segment) {
        for (std::uint32_t hit = segments.starts[segment]; hit < segments.starts[segment + 1]; ++hit)
            if (isMiddle[hit])
                hits.push_back(hit);
        std::ranges::sort(std::span(hits).subspan(segmentOfHit.size()), {},
                          [&](std::uint32_t hit) { return ids.whole(hit); });
        segmentOfHit.resize(hits.size(), segment);
    }
    const Table places = numberedInEvents(segments, "layer", segments.layerCount).gather(segmentOfHit);
    return {{"event", places["event"]},
            {"hit_id", ids.gather(hits)},
            {"bottom_pairs", Column(on.download(found.middles.bottomPairs)).gather(hits)},
            {"top_pairs", Column(on.download(found.middles.topPairs)).gather(hits)},
            {"triplets", Column(on.download(found.middles.triplets)).gather(hits)},
            {"layer", places["layer"]}};
}

template <class On>
Table withSeedCounts(Table events, const FoundSeeds<On>& found, const Booklet<On>& booklet) {
    const std::vector<std::uint32_t>& starts = booklet.sorted.rowStarts;
    std::vector<std::uint64_t> seeds(events.rowCount());
    for (std::size_t event = 0; event < seeds.size(); ++event)
        seeds[event] = starts[(event + 1) * booklet.rules.rowCount] - starts[event * booklet.rules.rowCount];
    events.set("pairs", found.pairs);
    events.set("triplets", found.triplets);
    events.set("seeds", std::move(seeds));
    return events;
}

template <class On>
Table seedIds(On& on, const Grid<On>& grid, const Booklet<On>& booklet) {
    return idsOf(on.download(booklet.sorted.seeds), hitColumn(on, grid.hits, "hit_id"));
}

template <class On>
Table seedPoints(On& on, const Grid<On>& grid, const Booklet<On>& booklet) {
    return pointsOf(on, grid.hits, on.download(booklet.sorted.seeds));
}

template Table seedsTable(Host&, const Grid<Host>&, const Booklet<Host>&, const TruthMatch&);
template Table rowsTable(const Grid<Host>&, const Booklet<Host>&);
template Table blocksTable(Host&, const Grid<Host>&, const Booklet<Host>&);
template Table middlesTable(Host&, const Grid<Host>&, const FoundSeeds<Host>&);
template Table withSeedCounts(Table, const FoundSeeds<Host>&, const Booklet<Host>&);
template Table seedIds(Host&, const Grid<Host>&, const Booklet<Host>&);
template Table seedPoints(Host&, const Grid<Host>&, const Booklet<Host>&);

template Table seedsTable(Stream&, const Grid<Stream>&, const Booklet<Stream>&, const TruthMatch&);
template Table rowsTable(const Grid<Stream>&, const Booklet<Stream>&);
template Table blocksTable(Stream&, const Grid<Stream>&, const Booklet<Stream>&);
template Table middlesTable(Stream&, const Grid<Stream>&, const FoundSeeds<Stream>&);
template Table withSeedCounts(Table, const FoundSeeds<Stream>&, const Booklet<Stream>&);
template Table seedIds(Stream&, const Grid<Stream>&, const Booklet<Stream>&);
template Table seedPoints(Stream&, const Grid<Stream>&, const Booklet<Stream>&);

} // namespace seedbed
