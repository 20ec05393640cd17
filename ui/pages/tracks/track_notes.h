#pragma once

#include "ui/pages/common/efficiency_plot.h"
#include "ui/state/preview_input.h"

namespace seedbed::ui {

/// How much of the selected event the truth covers; empty if that is all or nothing.
QString describeLabels(Pipeline& pipeline);
/// Which particles count, and which tracks do not.
QString describeTrackTargets(const Performance& performance, const TruthCuts& cuts);
/// Which settings outside results leave nothing to do, after a space; empty without such results.
QString describeBypassed(const Study& study);
QStringList cautionsAboutTracks(const Performance& performance, const PreviewInput& input);

} // namespace seedbed::ui
