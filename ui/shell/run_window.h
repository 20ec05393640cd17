#pragma once

#include "ui/state/window_options.h"

namespace seedbed::ui {

/// Shows the window until it is closed.
void runWindow(const WindowOptions& options);

} // namespace seedbed::ui
