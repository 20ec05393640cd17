#pragma once

#include "compute/input/tables/uhi.h"
#include "ui/kit/views/plot_content.h"

#include <QMenu>
#include <QWidget>

#include <functional>
#include <memory>

namespace seedbed::ui {

struct FigureStyle;

/// A page whose plots are of one sample.
class SampledView {
public:
    virtual ~SampledView() = default;
    /// One line that states the sample and the selection.
    virtual QString describeSample() const = 0;
};

/// Lets the user copy and save a view as a plot. It gives the view, which owns it, a context menu and Ctrl+C.
class PlotExport : public QObject {
    Q_OBJECT

public:
    using PlotSource = std::function<TitledPlot()>;
    using HistogramSource = std::function<std::vector<Histogram>()>;

    /// `surface` is the view, or the part of it that takes the mouse.
    PlotExport(QWidget& view, QWidget& surface, PlotSource plot);

    /// For a plot whose series, as they are drawn, are not the histograms that it stands for.
    void setHistograms(HistogramSource source) { m_histograms = std::move(source); }

    /// For a view that is only a part of what should be exported.
    void setWhole(PlotSource plot) {
        m_plot = std::move(plot);
        m_isPart = true;
    }
    bool isPart() const { return m_isPart; }

    QWidget& view() const { return m_view; }
    QString title() const { return m_plot().title; }
    /// Adds what the context menu holds to another.
    void fillMenu(QMenu& menu);
    /// Asks for a file, and saves the plot in it as a picture.
    void exportPicture() const;
    /// Opens the dialog that styles it for a slide or a paper.
    void makeFigure();

private:
    TitledPlot withSample() const;
    void exportHistograms() const;
    bool showsHistograms() const;

    QWidget& m_view;
    PlotSource m_plot;
    HistogramSource m_histograms;
    bool m_isPart = false;
    std::shared_ptr<FigureStyle> m_style;
    QStringList m_styled; ///< the titles of the plot and its axes when that was made
};

} // namespace seedbed::ui
