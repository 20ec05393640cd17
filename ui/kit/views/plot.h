#pragma once

#include "ui/kit/views/caption.h"
#include "ui/kit/views/plot_content.h"
#include "ui/kit/views/plot_export.h"

#include <QWidget>

#include <functional>

class QToolButton;

namespace seedbed::ui {

class Canvas;

/// A titled plot. The wheel zooms, a drag pans and a double click resets; so do +, −, the arrow keys and Home.
class Plot : public QWidget {
    Q_OBJECT

public:
    explicit Plot(const QString& title = {});

    /// The note follows the title, more quietly.
    void setTitle(const QString& title, const QString& note = {});
    /// Puts a control, such as a "Log" box, at the end of the title's row.
    void addTool(QWidget* tool) { m_caption->addTool(tool); }

    /// Repaints only if something differs. A zoom is kept unless an axis has another title or scale.
    void setContent(PlotContent content);
    const PlotContent& content() const;
    /// With the ranges of any zoom.
    TitledPlot asShown() const;

    void setHistograms(PlotExport::HistogramSource source) { m_export->setHistograms(std::move(source)); }

    /// Its pictures and figures are then those of `whole`.
    void exportAs(const Plot& whole) {
        m_export->setWhole([&whole] { return whole.asShown(); });
    }

    /// Words for the point under the mouse. Where it gives none, a series' datum speaks for itself.
    void setHoverText(std::function<QString(QPointF)> describe) { m_describe = std::move(describe); }
    QString hoverText(QPointF point) const;

    /// What is on show, and its size in device pixels.
    Viewport viewport() const;
    bool isZoomed() const;
    void zoomTo(Interval x, Interval y);
    void resetZoom();

    /// The widget that takes the mouse, and where a point of data is in it.
    QWidget* canvas() const;
    QPoint pixelOf(QPointF point) const;
    QPointF pointAt(QPoint pixel) const;

signals:
    /// The viewport is no longer that of the first image, which should be drawn again.
    void viewportChanged();
    /// A click at this point of data, or Space for the middle of the view.
    void clicked(QPointF point);
    /// Follows `clicked`, if a datum spans that x.
    void datumClicked(std::size_t series, std::size_t index);

protected:
    bool event(QEvent* event) override;

private:
    void click(QPoint pixel);

    Caption* m_caption;
    Canvas* m_canvas;
    PlotExport* m_export;
    QToolButton* m_figure; ///< on show while the mouse is over the plot
    std::function<QString(QPointF)> m_describe;
    Viewport m_announced;
    QPoint m_pressedAt;
};

} // namespace seedbed::ui
