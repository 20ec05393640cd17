#include "compute/stages/seeding/booklet_tables.h"

#include <numeric>

namespace seedbed {
namespace {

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

} // namespace

Column hitColumn(Host& /*host*/, const Hits<Host>& hits, std::string_view name) {
    return hits.table[name];
}

Column hitColumn(Stream& stream, const Hits<Stream>& hits, std::string_view name) {
    const DeviceTable& all = hits.table;
    const DeviceTable one(stream, {all.schema()[*findField(all.schema(), name)]}, all.rowCount());
    stream.copy(all.words(), all.offset(name), one.words(), 0, one.words().size());
    return download(stream, one)[name];
}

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
            {"particle_id", UInt64, true},
            {"charge", Real}};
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

template <class Backend>
SeedList listSeeds(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet,
                   const TruthMatch& match, const Table& hits) {
    return {.seeds = backend.download(booklet.sorted.seeds),
            .hits = hits,
            .rows = numberedInEvents(grid.hits.segments, "row", booklet.rules.rowCount),
            .rowStarts = booklet.sorted.rowStarts,
            .nextInChain = backend.download(booklet.nextInChain),
            .beam = grid.plan().beam,
            .fieldTesla = booklet.fieldTesla,
            .isTrue = match.isTrue,
            .particleIds = match.particleIds};
}

template <class Backend>
Table seedsTable(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet,
                 const TruthMatch& match) {
    Table hits;
    for (const char* name : {"hit_id", "x", "y", "z"})
        hits.set(name, hitColumn(backend, grid.hits, name));
    const SeedList list = listSeeds(backend, grid, booklet, match, hits);
    return list.table(0, list.size());
}

template <class Backend>
Table rowsTable(const Grid<Backend>& grid, const Booklet<Backend>& booklet) {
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

template <class Backend>
Table blocksTable(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet) {
    const std::vector<SeedBlock> blocks = backend.download(booklet.schedule.blocks);
    std::vector<std::uint32_t> firstDynamic;
    for (const std::uint32_t ofEvent : backend.download(booklet.schedule.firstDynamic))
        firstDynamic.resize(firstDynamic.size() + booklet.rules.blockCount, ofEvent);
    Table table = numberedInEvents(grid.hits.segments, "block", booklet.rules.blockCount);
    table.set("start", memberOfEach(blocks, &SeedBlock::start));
    table.set("count", memberOfEach(blocks, &SeedBlock::count));
    table.set("first_dynamic", std::move(firstDynamic));
    return table;
}

template <class Backend>
Table middlesTable(Backend& backend, const Grid<Backend>& grid, const FoundSeeds<Backend>& found) {
    const Segments& segments = grid.hits.segments;
    const Column ids = hitColumn(backend, grid.hits, "hit_id");
    const std::vector<std::uint32_t> isMiddle = backend.download(found.middles.isMiddle);
    std::vector<std::uint32_t> hits, segmentOfHit;
    for (std::uint32_t segment = 0; segment < segments.count(); ++segment) {
        for (std::uint32_t hit = segments.starts[segment]; hit < segments.starts[segment + 1]; ++hit)
            if (isMiddle[hit])
                hits.push_back(hit);
        std::ranges::sort(std::span(hits).subspan(segmentOfHit.size()), {},
                          [&](std::uint32_t hit) { return ids.integer(hit); });
        segmentOfHit.resize(hits.size(), segment);
    }
    const Table places = numberedInEvents(segments, "layer", segments.layerCount).gather(segmentOfHit);
    return {{"event", places["event"]},
            {"hit_id", ids.gather(hits)},
            {"bottom_pairs", Column(backend.download(found.middles.bottomPairs)).gather(hits)},
            {"top_pairs", Column(backend.download(found.middles.topPairs)).gather(hits)},
            {"triplets", Column(backend.download(found.middles.triplets)).gather(hits)},
            {"layer", places["layer"]}};
}

template <class Backend>
Table withSeedCounts(Table events, const FoundSeeds<Backend>& found, const Booklet<Backend>& booklet) {
    const std::vector<std::uint32_t>& starts = booklet.sorted.rowStarts;
    std::vector<std::uint64_t> seeds(events.rowCount());
    for (std::size_t event = 0; event < seeds.size(); ++event)
        seeds[event] = starts[(event + 1) * booklet.rules.rowCount] - starts[event * booklet.rules.rowCount];
    events.set("pairs", found.pairs);
    events.set("triplets", found.triplets);
    events.set("seeds", std::move(seeds));
    return events;
}

template SeedList listSeeds(Host&, const Grid<Host>&, const Booklet<Host>&, const TruthMatch&, const Table&);
template Table seedsTable(Host&, const Grid<Host>&, const Booklet<Host>&, const TruthMatch&);
template Table rowsTable(const Grid<Host>&, const Booklet<Host>&);
template Table blocksTable(Host&, const Grid<Host>&, const Booklet<Host>&);
template Table middlesTable(Host&, const Grid<Host>&, const FoundSeeds<Host>&);
template Table withSeedCounts(Table, const FoundSeeds<Host>&, const Booklet<Host>&);

template SeedList listSeeds(Stream&, const Grid<Stream>&, const Booklet<Stream>&, const TruthMatch&, const Table&);
template Table seedsTable(Stream&, const Grid<Stream>&, const Booklet<Stream>&, const TruthMatch&);
template Table rowsTable(const Grid<Stream>&, const Booklet<Stream>&);
template Table blocksTable(Stream&, const Grid<Stream>&, const Booklet<Stream>&);
template Table middlesTable(Stream&, const Grid<Stream>&, const FoundSeeds<Stream>&);
template Table withSeedCounts(Table, const FoundSeeds<Stream>&, const Booklet<Stream>&);

} // namespace seedbed
