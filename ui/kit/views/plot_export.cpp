#include "ui/kit/views/plot_export.h"

#include "compute/base/core/error.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/views/picture_file.h"
#include "ui/kit/views/plot_print.h"
#include "ui/kit/views/series_histograms.h"

#include <QClipboard>
#include <QFontMetrics>
#include <QGuiApplication>
#include <QMenu>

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
    return {std::move(plot), onScreen.expandedTo(smallestPicture).expandedTo({forNames, 0}), Inks::onScreen()};
}

} // namespace

PlotExport::PlotExport(QWidget& view, QWidget& surface, PlotSource plot)
    : QObject(&view), m_view(view), m_plot(std::move(plot)) {
    const auto copy = [this] {
        QGuiApplication::clipboard()->setImage(renderPicture(pictureOf(m_plot(), m_view.size())));
    };
    view.addAction("&Copy picture", QKeySequence::Copy, this, copy)->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    view.addAction("&Save picture…\tCtrl+E", this, &PlotExport::exportPicture);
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

void PlotExport::exportPicture() const try {
    const PlotPicture picture = pictureOf(m_plot(), m_view.size());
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
