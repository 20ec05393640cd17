#include "compute/input/dataset/event_store.h"

namespace seedbed {
namespace {

std::uint64_t bytesOfColumns(const Table& table) {
    constexpr std::uint64_t bookkeeping = 256;
    std::uint64_t bytes = 0;
    for (const auto& [name, column] : table.columns())
        bytes += bookkeeping + column.size() * (isWide(column.type()) ? 8 : 4) + column.missingMarks().size();
    return bytes;
}

} // namespace

std::uint64_t bytesOf(const Event& event) {
    std::uint64_t bytes = bytesOfColumns(event.hits) + std::span(event.layerStarts).size_bytes();
    if (const Truth* truth = event.truth.get())
        bytes += bytesOfColumns(truth->particles) + std::span(truth->ownerStarts).size_bytes() +
                 std::span(truth->owners).size_bytes() + truth->labelled.size() +
                 std::span(truth->weights).size_bytes();
    return bytes;
}

std::shared_ptr<const Event> EventStore::find(std::size_t position) {
    const std::scoped_lock lock(m_mutex);
    const auto known = m_known.find(position);
    return known == m_known.end() ? nullptr : known->second.lock();
}

std::shared_ptr<const Event> EventStore::get(std::size_t position) {
    const std::shared_ptr<const Event> event = find(position);
    return event ? event : put(position, m_read(position));
}

std::shared_ptr<const Event> EventStore::put(std::size_t position, Event event) {
    auto shared = std::make_shared<const Event>(std::move(event));
    std::vector<std::shared_ptr<const Event>> dropped; // freed after the lock is released
    const std::scoped_lock lock(m_mutex);
    m_known[position] = shared;
    m_latest.push_back(shared);
    m_latestBytes += bytesOf(*shared);
    for (; m_latestBytes > m_keptBytes && m_latest.size() > 1; m_latest.pop_front()) {
        m_latestBytes -= bytesOf(*m_latest.front());
        dropped.push_back(std::move(m_latest.front()));
    }
    if (m_known.size() > m_sweepAt) {
        std::erase_if(m_known, [](const auto& entry) { return entry.second.expired(); });
        m_sweepAt = 2 * m_known.size();
    }
    return shared;
}

} // namespace seedbed
