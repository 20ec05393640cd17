#pragma once

#include "ui/pages/common/event_display.h"
#include "ui/tools/report/report.h"

namespace seedbed::ui {

QString eventName(const PreviewInput& input);

/// On A4 it gives about 250 pixels to the inch. A sparse event gets coarser ones, or it would vanish in print.
EventDisplay::Artist artistFor(const PreviewInput& input);

PlotRow displayRow(const EventDisplay::Scene& display, const QString& note);

} // namespace seedbed::ui
