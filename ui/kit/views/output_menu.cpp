#include "ui/kit/views/output_menu.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/plot_export.h"
#include "ui/kit/views/table_actions.h"
#include "ui/kit/views/table_view.h"

#include <QShortcut>
#include <QTableView>

#include <algorithm>

namespace seedbed::ui {
namespace {

/// From the top left.
template <class View>
QList<View*> viewsOnShow(const QWidget& window) {
    QList<View*> views = window.findChildren<View*>();
    views.removeIf([&](const View* view) { return !view->isVisible() || view->window() != &window; });
    std::ranges::sort(views, {}, [&](const View* view) {
        const QPoint corner = view->mapTo(&window, QPoint());
        return std::pair(corner.y(), corner.x());
    });
    return views;
}

PlotExport* exportOf(const QWidget& view) {
    return view.findChild<PlotExport*>({}, Qt::FindDirectChildrenOnly);
}

/// The Plots come first, and then the likes of gauges and thumbnails.
std::vector<PlotExport*> plotsOnShow(const QWidget& window) {
    std::vector<PlotExport*> plots;
    for (const QWidget* view : viewsOnShow<QWidget>(window))
        if (PlotExport* plot = exportOf(*view))
            plots.push_back(plot);
    std::ranges::stable_partition(plots, [](const PlotExport* plot) { return qobject_cast<Plot*>(&plot->view()); });
    return plots;
}

void exportCurrentView(const QWidget& window) {
    for (QWidget* widget = window.focusWidget(); widget; widget = widget->parentWidget()) {
        if (const PlotExport* plot = exportOf(*widget); plot && widget->isVisible())
            return plot->exportPicture();
        if (auto* table = qobject_cast<TableView*>(widget); table && table->isVisible())
            return exportTable(*table);
    }
    if (const std::vector<PlotExport*> plots = plotsOnShow(window); !plots.empty())
        plots.front()->exportPicture();
    else if (const QList<TableView*> tables = viewsOnShow<TableView>(window); !tables.isEmpty())
        exportTable(*tables.front());
}

void makeFigureOfCurrentPlot(const QWidget& window) {
    for (QWidget* widget = window.focusWidget(); widget; widget = widget->parentWidget())
        if (PlotExport* plot = exportOf(*widget); plot && widget->isVisible())
            return plot->makeFigure();
    if (const std::vector<PlotExport*> plots = plotsOnShow(window); !plots.empty())
        plots.front()->makeFigure();
}

/// Not for the menu's entry, where the pointer is over a plot only by chance.
void makeFigureOfPlotUnderPointer(const QWidget& window) {
    for (PlotExport* plot : plotsOnShow(window))
        if (plot->view().underMouse())
            return plot->makeFigure();
    makeFigureOfCurrentPlot(window);
}

void listViews(QMenu& menu, const QWidget& window) {
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    // A title may hold a user's text, in which & and a tab must not be read as keys.
    const auto submenu = [&](const QString& title) { return menu.addMenu(asMenuText(title.simplified())); };
    menu.addSection("Plots");
    for (PlotExport* plot : plotsOnShow(window))
        if (!plot->isPart())
            plot->fillMenu(*submenu(plot->title()));
    menu.addSection("Tables");
    for (const TableView* table : viewsOnShow<TableView>(window))
        submenu(table->title())->addActions(table->view()->actions());
}

} // namespace

void addExportShortcut(QWidget& window) {
    new QShortcut(QKeySequence(Qt::CTRL | Qt::Key_E), &window, [&window] { exportCurrentView(window); });
    new QShortcut(QKeySequence(Qt::CTRL | Qt::Key_F), &window, [&window] { makeFigureOfPlotUnderPointer(window); });
}

void addExportMenu(QMenu& menu, QWidget& window) {
    addExportShortcut(window);
    menu.addAction("Make a fi&gure…\tCtrl+F", &window, [&window] { makeFigureOfCurrentPlot(window); });
    QMenu* views = named("exportMenu", menu.addMenu("&Export"));
    QObject::connect(views, &QMenu::aboutToShow, [views, &window] { listViews(*views, window); });
}

} // namespace seedbed::ui
