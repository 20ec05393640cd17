#pragma once

#include <chrono>

namespace seedbed {

class Stopwatch {
public:
    double elapsedMs() const { return std::chrono::duration<double, std::milli>(Clock::now() - m_start).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_start = Clock::now();
};

} // namespace seedbed
