// Resolutions in the units that physicists quote: µm, mrad and per cent.
#pragma once

#include "compute/pipeline/metrics.h"
#include "compute/stages/track_truth/track_curves.h"

#include <QString>

namespace seedbed::ui {

/// From the parameter's own unit to that.
double scaleOf(const ComparedParameter& parameter);
/// Those that give a scaled width three digits.
int decimalsOfWidth(double width);

/// "d0 resolution".
QString resolutionLabel(const ComparedParameter& parameter);
/// "σ(d0) [µm]".
QString resolutionAxisTitle(const ComparedParameter& parameter);
/// "37.4 µm".
QString resolutionText(double sigma, const ComparedParameter& parameter);

/// Null unless the metric is a resolution.
const ComparedParameter* parameterResolvedBy(const Metric& metric);

} // namespace seedbed::ui
