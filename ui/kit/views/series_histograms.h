#pragma once

#include "compute/input/tables/uhi.h"
#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

/// One for each series whose data span bins. A gap between them becomes an empty bin, and half an error bar the root
/// of a variance.
std::vector<Histogram> seriesHistograms(const PlotContent& content);

} // namespace seedbed::ui
