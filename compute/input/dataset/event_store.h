#pragma once

#include "compute/input/dataset/dataset.h"

#include <deque>
#include <functional>
#include <mutex>
#include <unordered_map>

namespace seedbed {

/// The events of a dataset that are in memory: those that anyone holds, and the latest few.
class EventStore {
public:
    using Read = std::function<Event(std::size_t position)>;

    /// `read` is called on any thread, and on several at once.
    EventStore(Read read, std::uint64_t keptBytes) : m_read(std::move(read)), m_keptBytes(keptBytes) {}

    /// Null if the event would have to be read.
    std::shared_ptr<const Event> find(std::size_t position);
    std::shared_ptr<const Event> get(std::size_t position);
    std::shared_ptr<const Event> put(std::size_t position, Event event);

private:
    Read m_read;
    std::uint64_t m_keptBytes;
    std::mutex m_mutex;
    std::unordered_map<std::size_t, std::weak_ptr<const Event>> m_known;
    std::size_t m_sweepAt = 0; ///< the size of m_known at which it loses the events that have gone
    std::deque<std::shared_ptr<const Event>> m_latest;
    std::uint64_t m_latestBytes = 0;
};

/// About how much memory an event takes.
std::uint64_t bytesOf(const Event& event);

} // namespace seedbed
