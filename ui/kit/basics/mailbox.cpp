#include "ui/kit/basics/mailbox.h"

namespace seedbed::ui {

void Mailbox::put(std::function<void()> call) {
    {
        const std::scoped_lock lock(m_mutex);
        m_calls.push_back(std::move(call));
    }
    m_filled.notify_one();
}

std::function<void()> Mailbox::take(const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    if (!m_filled.wait(lock, stop, [this] { return !m_calls.empty(); }))
        return {};
    std::function<void()> call = std::move(m_calls.front());
    m_calls.pop_front();
    return call;
}

} // namespace seedbed::ui
