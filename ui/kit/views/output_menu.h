#pragma once

#include <QMenu>

class QWidget;

namespace seedbed::ui {

/// Ctrl+E in this window saves the plot or table that has the focus, or else the first on show. Ctrl+F makes a figure
/// of the plot under the pointer, or else of such a plot.
void addExportShortcut(QWidget& window);

/// Those shortcuts, an entry for the figure, and a submenu with the actions of every plot and table that the window has
/// on show.
void addExportMenu(QMenu& menu, QWidget& window);

} // namespace seedbed::ui
