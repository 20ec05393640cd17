#pragma once

#include "ui/kit/views/plot_content.h"

#include <QPainter>

#include <functional>

namespace seedbed::ui {

/// Where a plot's data lies on its canvas.
struct PlotFrame {
    QRectF area;
    Interval x;
    Interval y;
    std::function<QPointF(QPointF)> toPixel;
    Inks inks;
};

/// How opaque a band's shade and a bar are.
constexpr float bandOpacity = 0.18F;
constexpr float barOpacity = 0.8F;

/// With the painter's pen and brush. The shape follows the ink, so that series stay apart in grey print.
void paintMarker(QPainter& painter, QPointF centre, Ink ink);

/// A band in Ink::Picked is the exception to the order of PlotContent: it lies over the series.
void paintMarks(QPainter& painter, const PlotContent& content, const PlotFrame& frame);

} // namespace seedbed::ui
