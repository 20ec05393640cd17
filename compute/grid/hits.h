#pragma once

#include "compute/dataset/dataset.h"
#include "compute/table/device_table.h"
#include "compute/table/host.h"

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
template <class On>
struct Hits {
    typename On::Table table;
    Segments segments;
    typename On::template Array<std::uint32_t> starts;      ///< segments.starts, where kernels can read it
    std::vector<std::uint32_t> largestFirst;                ///< the segments by falling size
    typename On::template Array<std::uint32_t> launchOrder; ///< largestFirst, where kernels can read it
};

/// Pairs a table with its segments.
template <class On>
Hits<On> makeHits(On& on, typename On::Table table, Segments segments);

/// Joins events into one batch, which must hold under 2^31 hits.
template <class On>
Hits<On> uploadHits(On& on, const Dataset& data, EventRange events);

/// Those hits whose flag is not 0.
template <class On>
Hits<On> keepHits(On& on, const Hits<On>& hits, const typename On::template Array<std::uint32_t>& flags);

} // namespace seedbed
