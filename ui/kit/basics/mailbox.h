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
    void put(std::function<void()> call);
    /// Waits for a call. Empty if there is none once `stop` is requested.
    std::function<void()> take(const std::stop_token& stop = {});

private:
    std::mutex m_mutex;
    std::condition_variable_any m_filled;
    std::deque<std::function<void()>> m_calls;
};

} // namespace seedbed::ui
