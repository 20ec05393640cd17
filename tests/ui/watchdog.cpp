#include "tests/ui/watchdog.h"

#include <cstdio>
#include <cstdlib>

namespace seedbed::test {

Watchdog::Watchdog(std::string heading)
    : m_heading(std::move(heading)), m_thread([this](const std::stop_token& end) { watch(end); }) {}

void Watchdog::note(std::string action) {
    const std::scoped_lock lock(m_mutex);
    m_latest.push_back(std::move(action));
    if (m_latest.size() > 50)
        m_latest.pop_front();
    ++m_count;
    m_noted.notify_one();
}

std::string Watchdog::story() const {
    const std::scoped_lock lock(m_mutex);
    std::string text = m_heading + ", after " + std::to_string(m_count) + " actions. The latest:";
    for (const std::string& action : m_latest)
        text += "\n  " + action;
    return text;
}

void Watchdog::watch(const std::stop_token& end) {
    // Long enough for a first compile of the kernels, and short of Qt Test's own limit.
    constexpr std::chrono::minutes patience(4);
    std::unique_lock lock(m_mutex);
    for (int seen = 0; m_noted.wait_for(lock, end, patience, [&] { return m_count > seen; });)
        seen = m_count;
    lock.unlock();
    if (!end.stop_requested()) {
        std::fprintf(stderr, "The test hangs. %s\n", story().c_str());
        std::abort();
    }
}

} // namespace seedbed::test
