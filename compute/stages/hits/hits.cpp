#include "compute/stages/hits/hits.h"

#include "compute/base/primitives/compact.h"

#include <numeric>

namespace seedbed {
namespace {

std::vector<std::uint32_t> startsAmong(Host& /*host*/, const Hits<Host>& hits, const std::vector<std::uint32_t>& kept) {
    std::vector<std::uint32_t> starts;
    starts.reserve(hits.starts.size());
    for (const std::uint32_t start : hits.starts)
        starts.push_back(std::ranges::lower_bound(kept, start) - kept.begin());
    return starts;
}

std::vector<std::uint32_t> startsAmong(Stream& stream, const Hits<Stream>& hits, const Buffer<std::uint32_t>& kept) {
    const auto starts = stream.allocate<std::uint32_t>(hits.starts.size());
    stream.launch({"stages/hits/segments.cl", "shrinkSegments"}, Shape::items(starts.size()), hits.starts,
                  hits.segments.count() + 1, kept, static_cast<std::uint32_t>(kept.size()), starts);
    return stream.download(starts);
}

} // namespace

template <class Backend>
Hits<Backend> makeHits(Backend& backend, typename Backend::Table table, Segments segments) {
    std::vector<std::uint32_t> order(segments.count());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t segment) { return segments.sizeOf(segment); });
    auto starts = backend.upload(segments.starts);
    auto launchOrder = backend.upload(order);
    return {std::move(table), std::move(segments), std::move(starts), std::move(order), std::move(launchOrder)};
}

template <class Backend>
Hits<Backend> uploadHits(Backend& backend, const Dataset& data, EventRange events) {
    Segments segments{.layerCount = static_cast<std::uint32_t>(data.layout.size())};
    std::vector<Table> tables;
    for (const std::shared_ptr<const Event>& event : data.fetch(events)) {
        const std::uint32_t offset = segments.hitCount();
        segments.eventNumbers.push_back(event->number);
        for (const std::uint32_t end : std::span(event->layerStarts).subspan(1))
            segments.starts.push_back(offset + end);
        tables.push_back(event->hits);
    }
    return makeHits(backend, uploadJoined(backend, tables), std::move(segments));
}

template <class Backend>
Hits<Backend> keepHits(Backend& backend, const Hits<Backend>& hits,
                       const typename Backend::template Array<std::uint32_t>& flags) {
    const auto kept = compact(backend, flags);
    Segments segments = hits.segments;
    segments.starts = startsAmong(backend, hits, kept);
    return makeHits(backend, gather(backend, hits.table, kept), std::move(segments));
}

Schema labelledHitsSchema(const Schema& hits) {
    Schema schema{{"event", ColumnType::UInt64}, {"layer"}};
    schema.insert(schema.end(), hits.begin(), hits.end());
    return schema;
}

Table labelledHits(Host& /*host*/, const Hits<Host>& hits) {
    const Segments& segments = hits.segments;
    std::vector<std::uint64_t> events;
    std::vector<std::uint32_t> layers;
    for (std::uint32_t segment = 0; segment < segments.count(); ++segment) {
        events.resize(segments.starts[segment + 1], segments.eventNumbers[segment / segments.layerCount]);
        layers.resize(segments.starts[segment + 1], segment % segments.layerCount);
    }
    Table table{{"event", std::move(events)}, {"layer", std::move(layers)}};
    for (const auto& [name, column] : hits.table.columns())
        table.set(name, column);
    return table;
}

DeviceTable labelInto(Stream& stream, const Hits<Stream>& hits, Schema schema) {
    const Segments& segments = hits.segments;
    DeviceTable table(stream, std::move(schema), segments.hitCount());
    stream.launch({"stages/hits/segments.cl", "labelHits"}, Shape::items(table.rowCount()), hits.starts,
                  segments.count(), segments.layerCount, stream.upload(segments.eventNumbers), table.words(),
                  table.stride());
    copyColumns(stream, hits.table, table);
    return table;
}

DeviceTable labelledHits(Stream& stream, const Hits<Stream>& hits) {
    return labelInto(stream, hits, labelledHitsSchema(hits.table.schema()));
}

template Hits<Host> makeHits(Host&, Table, Segments);
template Hits<Stream> makeHits(Stream&, DeviceTable, Segments);
template Hits<Host> uploadHits(Host&, const Dataset&, EventRange);
template Hits<Stream> uploadHits(Stream&, const Dataset&, EventRange);
template Hits<Host> keepHits(Host&, const Hits<Host>&, const std::vector<std::uint32_t>&);
template Hits<Stream> keepHits(Stream&, const Hits<Stream>&, const Buffer<std::uint32_t>&);

} // namespace seedbed
