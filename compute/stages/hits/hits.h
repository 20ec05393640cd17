#pragma once

#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// How a batch's hits divide into events and layers. Segment `event * layerCount + layer` is one layer of one event.
struct Segments {
    std::vector<std::uint64_t> eventNumbers;
    std::uint32_t layerCount = 0;
    std::vector<std::uint32_t> starts{0}; ///< each segment's first row, then the number of hits

    std::uint32_t count() const { return starts.size() - 1; }
    std::uint32_t eventCount() const { return eventNumbers.size(); }
    std::uint32_t hitCount() const { return starts.back(); }
    std::uint32_t sizeOf(std::uint32_t segment) const { return starts[segment + 1] - starts[segment]; }
    /// Also takes eventCount(), for the end of the last event.
    std::uint32_t eventStart(std::uint32_t event) const { return starts[event * layerCount]; }
};

/// The hits of a batch of events, on the Host or on a Stream. The columns are those of Event::hits.
template <class Backend>
struct Hits {
    typename Backend::Table table;
    Segments segments;
    typename Backend::template Array<std::uint32_t> starts;      ///< segments.starts, where kernels can read it
    std::vector<std::uint32_t> largestFirst;                     ///< the segments by falling size
    typename Backend::template Array<std::uint32_t> launchOrder; ///< largestFirst, where kernels can read it
};

/// Pairs a table with its segments.
template <class Backend>
Hits<Backend> makeHits(Backend& backend, typename Backend::Table table, Segments segments);

/// Joins events into one batch, which must hold under 2^31 hits.
template <class Backend>
Hits<Backend> uploadHits(Backend& backend, const Dataset& data, EventRange events);

/// Those hits whose flag is not 0.
template <class Backend>
Hits<Backend> keepHits(Backend& backend, const Hits<Backend>& hits,
                       const typename Backend::template Array<std::uint32_t>& flags);

/// `event` and `layer`, then the hits' own columns.
Schema labelledHitsSchema(const Schema& hits);
Table labelledHits(Host& host, const Hits<Host>& hits);
DeviceTable labelledHits(Stream& stream, const Hits<Stream>& hits);
/// The same in a table that has room for more columns after the first two.
DeviceTable labelInto(Stream& stream, const Hits<Stream>& hits, Schema schema);

} // namespace seedbed
