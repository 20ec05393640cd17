#include "compute/base/device/queue_profiler.h"

namespace seedbed {

cl::Event* QueueProfiler::watch(std::string_view category, std::string_view name) {
    if (!m_trace)
        return nullptr;
    m_commands.push_back({.span = {std::string(name), std::string(category), m_lane, m_trace->nowMs()}});
    return &m_commands.back().event;
}

void QueueProfiler::collect() {
    constexpr double msPerNs = 1e-6;
    double endOfLast = 0;
    for (auto& [span, event] : m_commands) {
        if (!event())
            continue;
        // The device has its own clock. The moment of queueing is known on both.
        const auto queued = static_cast<std::int64_t>(event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>());
        const auto start = static_cast<std::int64_t>(event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
        const auto end = static_cast<std::int64_t>(event.getProfilingInfo<CL_PROFILING_COMMAND_END>());
        span.startMs = std::max(endOfLast, span.startMs + (start - queued) * msPerNs);
        span.durationMs = (end - start) * msPerNs;
        endOfLast = span.startMs + span.durationMs;
        m_trace->add(std::move(span));
    }
    m_commands.clear();
}

} // namespace seedbed
