#include "compute/stages/seeding/booklet_tables.h"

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

} // namespace

ColumnType hitIdType(const Schema& hits) {
    return hits[findField(hits, "hit_id").value()].type;
}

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

Schema rowsSchema() {
    return {{"event", ColumnType::UInt64}, {"row"}, {"start"}, {"count"}};
}

Table rowsTable(const Segments& segments, const std::vector<std::uint32_t>& layerStarts) {
    std::vector<std::uint32_t> starts, counts;
    for (std::uint32_t segment = 0; segment < segments.count(); ++segment) {
        starts.push_back(layerStarts[segment] - layerStarts[segment - segment % segments.layerCount]);
        counts.push_back(layerStarts[segment + 1] - layerStarts[segment]);
    }
    Table table = numberedInEvents(segments, "row", segments.layerCount);
    table.set("start", std::move(starts));
    table.set("count", std::move(counts));
    return table;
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
Table withSeedCounts(Table events, const FoundSeeds<Backend>& found, const SortedSeeds<Backend>& sorted) {
    const std::vector<std::uint32_t>& starts = sorted.layerStarts;
    std::vector<std::uint64_t> seeds(events.rowCount());
    const std::size_t layers = (starts.size() - 1) / std::max<std::size_t>(seeds.size(), 1);
    for (std::size_t event = 0; event < seeds.size(); ++event)
        seeds[event] = starts[(event + 1) * layers] - starts[event * layers];
    events.set("pairs", found.pairs);
    events.set("triplets", found.triplets);
    events.set("seeds", std::move(seeds));
    return events;
}

template Table middlesTable(Host&, const Grid<Host>&, const FoundSeeds<Host>&);
template Table middlesTable(Stream&, const Grid<Stream>&, const FoundSeeds<Stream>&);
template Table withSeedCounts(Table, const FoundSeeds<Host>&, const SortedSeeds<Host>&);
template Table withSeedCounts(Table, const FoundSeeds<Stream>&, const SortedSeeds<Stream>&);

} // namespace seedbed
