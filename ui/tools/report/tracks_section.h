#pragma once

#include "ui/tools/report/overall.h"

namespace seedbed::ui {

/// The figures and curves of all events, then the displays and the passes of the one that the pipeline has selected.
void addTracks(Report& report, const OverallResults& overall, Pipeline& pipeline, const PreviewInput& input);

} // namespace seedbed::ui
