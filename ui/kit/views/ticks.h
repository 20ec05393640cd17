#pragma once

#include "ui/kit/views/plot_content.h"

#include <QSharedPointer>

class QCPAxisTicker;

namespace seedbed::ui {

QSharedPointer<QCPAxisTicker> tickerFor(const PlotAxis& axis);

struct Ticks {
    QList<double> major;
    QStringList labels; ///< one for each major tick
    QList<double> minor;
};

/// Those that a plot in the window would have, with about `count` major ones. Any thread may ask.
Ticks ticksOf(const PlotAxis& axis, Interval range, int count);

} // namespace seedbed::ui
