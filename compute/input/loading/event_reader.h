#pragma once

#include "compute/input/loading/dataset_index.h"

#include <deque>

namespace seedbed {

/// Reads the events of an indexed input one by one, in their final form. Threads share it.
class EventReader {
public:
    EventReader(std::shared_ptr<SourceReader> reader, const DatasetIndex& index, Layout layout,
                std::uint64_t keptBytes);

    /// Throws InputError if the event's file is no longer the one that was indexed.
    Event read(std::size_t position);
    /// For an event whose source is at hand.
    Event finished(std::size_t position, const GroupedEvent& grouped) const;

private:
    using SharedSource = std::shared_future<std::shared_ptr<const GroupedSource>>;

    std::shared_ptr<const GroupedSource> readAgain(std::size_t source);
    SharedSource share(std::size_t source);

    std::shared_ptr<SourceReader> m_reader;
    Reading m_reading;
    Schema m_schema;
    Layout m_layout;
    std::vector<IndexEntry> m_events;
    std::vector<std::string> m_checksums;
    std::vector<std::uint32_t> m_eventCounts; ///< for each source

    /// Without the cache, a file of many events is parsed once for all of them.
    std::mutex m_latestMutex;
    std::deque<std::pair<std::size_t, SharedSource>> m_latest;
    std::size_t m_latestLimit;
};

} // namespace seedbed
