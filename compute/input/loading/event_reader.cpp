#include "compute/input/loading/event_reader.h"

#include "compute/input/loading/common_schema.h"

namespace seedbed {

EventReader::EventReader(std::shared_ptr<SourceReader> reader, const DatasetIndex& index, Layout layout,
                         std::uint64_t keptBytes)
    : m_reader(std::move(reader)),
      m_reading(index.reading),
      m_schema(index.schema),
      m_layout(std::move(layout)),
      m_events(index.events),
      m_checksums(index.sourceChecksums),
      m_eventCounts(m_checksums.size()),
      m_latestLimit(std::clamp<std::uint64_t>(keptBytes / (index.largestSourceBytes + 1), 2, 64)) {
    for (const IndexEntry& event : m_events)
        ++m_eventCounts[event.source];
}

Event EventReader::read(std::size_t position) {
    const auto [entry, source, index] = m_events[position];
    if (const std::optional<GroupedEvent> cached = m_reader->findEvent(source, index, m_reading))
        return finished(position, *cached);
    if (m_eventCounts[source] == 1)
        return finished(position, readAgain(source)->events.front());
    try {
        return finished(position, share(source).get()->events[index]);
    } catch (...) {
        const std::scoped_lock lock(m_latestMutex);
        m_latest.clear(); // the file may be back by the next try
        throw;
    }
}

Event EventReader::finished(std::size_t position, const GroupedEvent& grouped) const {
    Event event = asEvent(grouped, m_layout);
    event.number = m_events[position].entry.number;
    event.hits = conformed(event.hits, m_schema);
    return event;
}

std::shared_ptr<const GroupedSource> EventReader::readAgain(std::size_t source) {
    std::shared_ptr<const GroupedSource> grouped = m_reader->read(source, m_reading);
    if (checksumOf(grouped->facts) != m_checksums[source])
        throw InputError({m_reader->sources().nameOf(source)},
                         "this file, or one that goes with it, has changed since the input was opened",
                         "Open the input again");
    return grouped;
}

EventReader::SharedSource EventReader::share(std::size_t source) {
    const std::scoped_lock lock(m_latestMutex);
    for (const auto& [known, shared] : m_latest)
        if (known == source)
            return shared;
    if (m_latest.size() == m_latestLimit)
        m_latest.pop_front();
    return m_latest.emplace_back(source, std::async(std::launch::deferred, &EventReader::readAgain, this, source))
        .second;
}

} // namespace seedbed
