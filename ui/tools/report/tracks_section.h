#pragma once

#include "ui/pages/tracks/compared_tracks.h"
#include "ui/tools/report/overall.h"

namespace seedbed::ui {

/// Efficiency, fakes and two resolutions, each against η and pT.
void addTrackCurves(Report& report, const ComparedTracks& compared);

/// The figures and curves of all events, then the displays and the passes of the one that the pipeline has selected.
void addTracks(Report& report, const OverallResults& overall, Pipeline& pipeline, const PreviewInput& input);

} // namespace seedbed::ui
