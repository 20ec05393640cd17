#include "ui/kit/views/plot_export.h"

#include "compute/base/core/error.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/views/figure_dialog.h"
#include "ui/kit/views/picture_file.h"
#include "ui/kit/views/plot_print.h"

#include <QClipboard>
#include <QFontMetrics>
#include <QGuiApplication>

#include <algorithm>
#include <cmath>
#include <utility>

namespace seedbed::ui {
namespace {

/// A plot in a small pane would make a cramped figure.
constexpr QSize smallestPicture(520, 360);

/// As far as this, a picture grows to spell out the names along its x axis.
constexpr int widestForNames = 1600;

PlotPicture pictureOf(TitledPlot plot, QSize onScreen) {
    const QFontMetrics metrics(printFont(12));
    int widestName = 0;
    for (const QString& name : plot.content.x.names)
        widestName = std::max(widestName, metrics.horizontalAdvance(name));
    const int forNames = std::min(100 + widestName * static_cast<int>(plot.content.x.names.size()), widestForNames);
    if (plot.content.withRatios)
        onScreen.setHeight(std::max(onScreen.height(), smallestPicture.height()) * 4 / 3);
    return {std::move(plot), onScreen.expandedTo(smallestPicture).expandedTo({forNames, 0}), Inks::onScreen()};
}

bool spansBins(const Series& series) {
    const auto overlap = [](const Datum& one, const Datum& next) { return one.x.high > next.x.low; };
    const auto isBin = [](const Datum& one) { return one.x.low < one.x.high && std::isfinite(one.x.high - one.x.low); };
    return !series.data.empty() && std::ranges::all_of(series.data, isBin) &&
           std::ranges::adjacent_find(series.data, overlap) == series.data.end();
}

Histogram histogramOfSeries(const Series& series, const PlotContent& content) {
    const bool estimates = series.style == SeriesStyle::Points;
    const BinContent plain = content.y.whole ? BinContent::Count : BinContent::Real;
    Histogram histogram{.name = (content.y.title + (series.name.isEmpty() ? "" : ", " + series.name)).toStdString(),
                        .content = estimates ? BinContent::Estimate : plain};
    HistogramAxis::Edges edges{series.data.front().x.low};
    const auto addBin = [&](double high, double value, const std::optional<Interval>& error) {
        edges.push_back(high);
        histogram.values.push_back(value);
        histogram.variances.push_back(error ? std::pow((error->high - error->low) / 2, 2) : NAN);
    };
    for (const Datum& datum : series.data) {
        if (datum.x.low > edges.back())
            addBin(datum.x.low, estimates ? NAN : 0, {});
        addBin(datum.x.high, datum.y, datum.error);
    }
    histogram.axes = {{.label = content.x.title.toStdString(), .bins = edges}};
    return histogram;
}

/// One for each series whose data span bins. A gap between them becomes an empty bin, and half an error bar the root
/// of a variance.
std::vector<Histogram> seriesHistograms(const PlotContent& content) {
    std::vector<Histogram> histograms;
    for (const Series& series : content.series) {
        if (!spansBins(series))
            continue;
        Histogram histogram = histogramOfSeries(series, content);
        if (std::ranges::count(histograms, histogram.name, &Histogram::name) > 0)
            histogram.name += ", " + std::to_string(histograms.size() + 1);
        histograms.push_back(std::move(histogram));
    }
    return histograms;
}

} // namespace

PlotExport::PlotExport(QWidget& view, QWidget& surface, PlotSource plot)
    : QObject(&view), m_view(view), m_plot(std::move(plot)) {
    const auto copy = [this] {
        QGuiApplication::clipboard()->setImage(renderPicture(pictureOf(withSample(), m_view.size())));
    };
    view.addAction("&Copy picture", QKeySequence::Copy, this, copy)->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    view.addAction("&Save picture…\tCtrl+E", this, &PlotExport::exportPicture);
    view.addAction("Make a &figure…\tCtrl+F", this, &PlotExport::makeFigure);
    surface.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&surface, &QWidget::customContextMenuRequested, this, [this, &surface](QPoint at) {
        auto* menu = new QMenu(&m_view);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillMenu(*menu);
        menu->popup(surface.mapToGlobal(at));
    });
}

void PlotExport::fillMenu(QMenu& menu) {
    menu.addActions(m_view.actions());
    menu.addAction("Save &histogram as UHI JSON…", this, &PlotExport::exportHistograms)->setEnabled(showsHistograms());
}

TitledPlot PlotExport::withSample() const {
    TitledPlot plot = m_plot();
    plot.footer = plot.content.sample;
    for (const QWidget* owner = &m_view; owner && plot.footer.isEmpty(); owner = owner->parentWidget())
        if (const auto* sampled = dynamic_cast<const SampledView*>(owner))
            plot.footer = sampled->describeSample();
    return plot;
}

void PlotExport::makeFigure() {
    TitledPlot plot = withSample();
    // Labels and ranges mean nothing on a plot of something else.
    const QStringList subject{plot.title, plot.content.x.title, plot.content.y.title};
    if (std::exchange(m_styled, subject) != subject)
        m_style = std::make_shared<FigureStyle>(m_style ? FigureStyle{m_style->size} : FigureStyle());
    (new FigureDialog(std::move(plot), m_style, m_view.window()))->open();
}

void PlotExport::exportPicture() const try {
    const PlotPicture picture = pictureOf(withSample(), m_view.size());
    if (const auto file = askWhereToSave(m_view, "Save the plot", picture.plot.title,
                                         {{"PNG image", "png", OutputKind::Png},
                                          {"SVG drawing", "svg", OutputKind::Svg},
                                          {"PDF document", "pdf", OutputKind::Pdf}}))
        savePicture(picture, *file);
} catch (const Error& error) {
    showExportFailure(m_view, error.what());
}

void PlotExport::exportHistograms() const try {
    const std::vector<Histogram> histograms = m_histograms ? m_histograms() : seriesHistograms(m_plot().content);
    if (const auto file =
            askWhereToSave(m_view, "Save the histogram", title(), {{"UHI JSON", "json", OutputKind::Histograms}}))
        file->write([&](const ByteSink& write) { printUhi(histograms, write); });
} catch (const Error& error) {
    showExportFailure(m_view, error.what());
}

bool PlotExport::showsHistograms() const {
    const PlotContent content = m_plot().content;
    return m_histograms ? !content.series.empty() || !content.images.empty() : !seriesHistograms(content).empty();
}

} // namespace seedbed::ui
