#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>

namespace seedbed::test {

/// Keeps the latest actions of a test. If none comes for minutes, it prints them and aborts, wherever the test is
/// stuck.
class Watchdog {
public:
    explicit Watchdog(std::string heading);

    void note(std::string action);
    std::string story() const;

private:
    void watch(const std::stop_token& end);

    std::string m_heading;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_noted;
    std::deque<std::string> m_latest;
    int m_count = 0;
    std::jthread m_thread;
};

} // namespace seedbed::test
