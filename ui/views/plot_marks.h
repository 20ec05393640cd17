#pragma once

#include "ui/views/plot_content.h"

#include <functional>

class QPainter;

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

void paintMarks(QPainter& painter, const PlotContent& content, const PlotFrame& frame);

/// The ranges before any zoom.
Interval homeOfX(const PlotContent& content);
Interval homeOfY(const PlotContent& content);

struct DatumIndex {
    std::size_t series = 0;
    std::size_t index = 0;
};

/// Of the data that span the point's x, the nearest in y.
std::optional<DatumIndex> findDatum(const PlotContent& content, QPointF point);

} // namespace seedbed::ui
