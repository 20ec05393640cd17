#include "compute/base/core/trace.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <map>

namespace seedbed {

void Trace::add(Span span) {
    const std::scoped_lock lock(m_mutex);
    m_spans.push_back(std::move(span));
}

std::vector<Trace::Span> Trace::spans() const {
    const std::scoped_lock lock(m_mutex);
    return m_spans;
}

std::string Trace::toChromeJson() const {
    using Json = nlohmann::ordered_json;
    Json events = Json::array();
    std::map<std::string, std::size_t> lanes;
    for (const Span& span : spans()) {
        const auto [lane, isNew] = lanes.try_emplace(span.lane, lanes.size() + 1);
        if (isNew)
            events.push_back({{"name", "thread_name"},
                              {"ph", "M"},
                              {"pid", 1},
                              {"tid", lane->second},
                              {"args", {{"name", span.lane}}}});
        events.push_back({{"name", span.name},
                          {"cat", span.category},
                          {"ph", "X"},
                          {"pid", 1},
                          {"tid", lane->second},
                          {"ts", span.startMs * 1000},
                          {"dur", span.durationMs * 1000}});
    }
    return Json{{"displayTimeUnit", "ms"}, {"traceEvents", events}}.dump(-1, ' ', false,
                                                                         Json::error_handler_t::replace);
}

TraceScope::TraceScope(Trace* trace, std::string_view category, std::string_view name) : m_trace(trace) {
    if (!m_trace)
        return;
    static std::atomic<int> threadsSeen = 0;
    thread_local const std::string lane = "host thread " + std::to_string(threadsSeen++);
    m_span = {.name = std::string(name), .category = std::string(category), .lane = lane, .startMs = trace->nowMs()};
}

TraceScope::~TraceScope() {
    if (!m_trace)
        return;
    m_span.durationMs = m_trace->nowMs() - m_span.startMs;
    m_trace->add(std::move(m_span));
}

} // namespace seedbed
