#pragma once

#include "ui/state/window_options.h"

#include <stop_token>

namespace seedbed::ui {

/// Shows the window until it is closed. `ending` says that the process is about to be ended from outside.
void runWindow(const WindowOptions& options, const std::stop_token& ending);

} // namespace seedbed::ui
