#pragma once

#include "ui/kit/views/plot_content.h"

#include <QFont>
#include <QPainter>

namespace seedbed::ui {

/// The size of the type on a printed plot's axes.
constexpr int axisPixels = 11;

/// A font that measures the same on every device and at every scale.
QFont printFont(int pixels, bool bold = false);

/// Paints a whole plot, with its title, axes, legend, ratios and footer, in units of about a screen's pixel. All but
/// its images are vectors. It needs no widget, so any thread may call it.
void printPlot(QPainter& painter, const TitledPlot& plot, const QRectF& room, const Inks& inks);

} // namespace seedbed::ui
