#pragma once

#include "compute/base/core/trace.h"
#include "compute/base/device/opencl.h"

#include <deque>

namespace seedbed {

/// Puts the device's own times for a queue's commands on a trace. Without a trace it costs nothing.
class QueueProfiler {
public:
    QueueProfiler(Trace* trace, std::string lane) : m_trace(trace), m_lane(std::move(lane)) {}

    /// The event to pass with the command about to be queued; null without a trace.
    cl::Event* watch(std::string_view category, std::string_view name);
    /// Call when every watched command has finished.
    void collect();

private:
    struct Command {
        Trace::Span span;
        cl::Event event;
    };

    Trace* m_trace;
    std::string m_lane;
    std::deque<Command> m_commands;
};

} // namespace seedbed
