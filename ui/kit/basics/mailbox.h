#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>

namespace seedbed::ui {

/// Hands calls from some threads to another, in order. Qt's queued calls would do that too, but behind a lock that the
/// thread sanitizer cannot see, so that it would take all that they carry for a race.
class Mailbox {
public:
    void put(std::function<void()> call) {
        {
            const std::scoped_lock lock(m_mutex);
            m_calls.push_back(std::move(call));
        }
        m_filled.notify_one();
    }

    /// Waits for a call. Empty if there is none once `stop` is requested.
    std::function<void()> take(const std::stop_token& stop = {}) {
        std::unique_lock lock(m_mutex);
        if (!m_filled.wait(lock, stop, [this] { return !m_calls.empty(); }))
            return {};
        std::function<void()> call = std::move(m_calls.front());
        m_calls.pop_front();
        return call;
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_filled;
    std::deque<std::function<void()>> m_calls;
};

} // namespace seedbed::ui
