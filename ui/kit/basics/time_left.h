#pragma once

#include "compute/base/core/stopwatch.h"

#include <QString>

namespace seedbed::ui {

/// Estimates a job's end from its pace since the first step was done, since that one may include compiling.
class TimeLeft {
public:
    /// ", 12 s left", or nothing while that is not known.
    QString after(std::size_t done, std::size_t total);

private:
    Stopwatch m_sinceFirst;
    std::size_t m_firstDone = 0;
};

} // namespace seedbed::ui
