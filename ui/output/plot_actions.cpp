#include "ui/output/plot_actions.h"

#include "compute/core/error.h"
#include "ui/output/picture_file.h"
#include "ui/output/prompts.h"
#include "ui/output/series_histograms.h"
#include "ui/views/plot.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace seedbed::ui {
namespace {

/// A plot in a small pane would make a cramped figure.
constexpr QSize smallestPicture(520, 360);

PlotPicture pictureOf(const Plot& plot) {
    return {plot.asShown(), plot.size().expandedTo(smallestPicture), Inks::onScreen()};
}

void exportHistograms(Plot& plot) try {
    const std::vector<Histogram> histograms =
        plot.histogramSource() ? plot.histogramSource()() : seriesHistograms(plot.content());
    if (const auto path = askWhereToSave(plot, "Save the histogram", plot.asShown().title, {{"UHI JSON", "json"}}))
        writeUhi(histograms, *path);
} catch (const Error& error) {
    showExportFailure(plot, error.what());
}

bool showsHistograms(const Plot& plot) {
    const PlotContent& content = plot.content();
    return plot.histogramSource() ? !content.series.empty() || !content.images.empty()
                                  : !seriesHistograms(content).empty();
}

} // namespace

void addPlotActions(Plot& plot) {
    plot.addAction("&Copy picture", QKeySequence::Copy, &plot,
                   [&plot] { QGuiApplication::clipboard()->setImage(renderPicture(pictureOf(plot))); })
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    plot.addAction("&Save picture…\tCtrl+E", &plot, [&plot] { exportPicture(plot); });
    // The canvas passes no mouse event on to the plot.
    plot.canvas()->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(plot.canvas(), &QWidget::customContextMenuRequested, [&plot](QPoint at) {
        auto* menu = new QMenu(&plot);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillPlotMenu(*menu, plot);
        menu->popup(plot.canvas()->mapToGlobal(at));
    });
}

void fillPlotMenu(QMenu& menu, Plot& plot) {
    menu.addActions(plot.actions());
    menu.addAction("Save &histogram as UHI JSON…", &plot, [&plot] { exportHistograms(plot); })
        ->setEnabled(showsHistograms(plot));
}

void exportPicture(Plot& plot) try {
    const PlotPicture picture = pictureOf(plot);
    if (const auto path = askWhereToSave(plot, "Save the plot", picture.plot.title,
                                         {{"PNG image", "png"}, {"SVG drawing", "svg"}, {"PDF document", "pdf"}}))
        savePicture(picture, *path);
} catch (const Error& error) {
    showExportFailure(plot, error.what());
}

} // namespace seedbed::ui
