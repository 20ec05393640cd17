#pragma once

#include "compute/base/core/trace.h"
#include "compute/base/settings/study.h"

#include <memory>
#include <string>

namespace seedbed::ui {

/// What the command line asked the window to start with.
struct WindowOptions {
    Study study;
    std::string device = "auto";
    bool verify = false;
    std::shared_ptr<Trace> trace;
    std::string studyFile;      ///< that `study` was read from, and that Save writes; may be empty
    std::string resultFolder;   ///< to show at the start; may be empty
    double slowPreviewMs = 250; ///< after a page's own stages have taken longer, it shows a part first
};

} // namespace seedbed::ui
