#pragma once

#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

/// Each later series over the first, in the bins that they share, with the plot's x axis. The bars are that series'
/// intervals and the bands about 1 are the first's, which assumes nothing about how far the two are correlated.
/// Nothing unless the content is `withRatios` and some bin has a ratio.
std::optional<PlotContent> ratioPanel(const PlotContent& content);

} // namespace seedbed::ui
