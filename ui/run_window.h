#pragma once

#include "compute/core/trace.h"
#include "compute/study/study.h"

#include <memory>
#include <string>

namespace seedbed::ui {

/// What the command line asked the window to start with.
struct WindowOptions {
    Study study;
    std::string device = "auto";
    bool verify = false;
    std::shared_ptr<Trace> trace;
};

/// Shows the window until it is closed, and returns the exit status.
int runWindow(const WindowOptions& options);

} // namespace seedbed::ui
