#pragma once

#include "ui/pages/common/efficiency_plot.h"
#include "ui/state/preview_input.h"

namespace seedbed::ui {

/// Which particles count, and how much of the data the truth covers.
QString describeTrackTruth(const Performance& performance, const PreviewInput& input);
/// Empty if the truth judges every track, or none.
QString describeUnknownTracks(const Performance& performance);
/// Which settings outside results leave nothing to do; empty without such results.
QString describeBypassed(const Study& study);
QStringList cautionsAboutTracks(const Performance& performance, const PreviewInput& input);

} // namespace seedbed::ui
