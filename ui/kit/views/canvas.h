#pragma once

#include "ui/kit/views/plot_content.h"

#include <qcustomplot.h>

namespace seedbed::ui {

/// The part of a Plot that QCustomPlot draws: the axes, the colour bar and the zoom, around the marks.
class Canvas : public QCustomPlot {
public:
    Canvas();

    const PlotContent& content() const { return m_content; }
    /// While it is hidden, nothing is drawn.
    void setContent(PlotContent content);
    /// Follows the content, the size and the palette, and queues a replot.
    void restyle();

    Interval xRange() const { return {xAxis->range().lower, xAxis->range().upper}; }
    Interval yRange() const { return {yAxis->range().lower, yAxis->range().upper}; }
    QPointF pointAt(QPoint pixel) const { return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())}; }
    QPointF pixelOf(QPointF point) const { return {xAxis->coordToPixel(point.x()), yAxis->coordToPixel(point.y())}; }

    bool isZoomed() const { return m_zoom.has_value(); }
    void zoomTo(Interval x, Interval y);
    void resetZoom();

protected:
    void updateLayout() override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void applyContent();
    void setUpColourBar(const QFont& font);
    /// Runs again between layout and painting, when the frame's size is known.
    void fitRanges();

    PlotContent m_content;
    QCPColorScale* m_bar = nullptr;
    QCPMarginGroup* m_level = new QCPMarginGroup(this);
    /// As the user chose it. Equal scales widen one range, and must start from these again after each resize.
    std::optional<std::pair<Interval, Interval>> m_zoom;
    bool m_isBehind = false; ///< the content came while it was hidden
    bool m_fitting = false;  ///< the ranges are changing, but not by the user's hand
};

} // namespace seedbed::ui
