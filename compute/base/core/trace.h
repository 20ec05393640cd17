#pragma once

#include "compute/base/core/stopwatch.h"

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace seedbed {

/// A timeline of device calls, transfers and kernels. Any thread may add to it.
class Trace {
public:
    struct Span {
        std::string name;
        std::string category;
        std::string lane; ///< a host thread or a device's queue
        double startMs = 0;
        double durationMs = 0;
    };

    double nowMs() const { return m_clock.elapsedMs(); }
    void add(Span span);
    std::vector<Span> spans() const;

    /// The Trace Event Format, which Perfetto and chrome://tracing open.
    std::string toChromeJson() const;

private:
    Stopwatch m_clock;
    mutable std::mutex m_mutex;
    std::vector<Span> m_spans;
};

/// Records its own lifetime on the calling thread's lane. With a null trace it does nothing.
class TraceScope {
public:
    TraceScope(Trace* trace, std::string_view category, std::string_view name);
    TraceScope(const TraceScope&) = delete;
    TraceScope& operator=(const TraceScope&) = delete;
    ~TraceScope();

private:
    Trace* m_trace;
    Trace::Span m_span;
};

} // namespace seedbed
