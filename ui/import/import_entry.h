#pragma once

class QMenu;

namespace seedbed::ui {

class MainWindow;

/// Adds the import dialog to a menu, and has the window open it for data whose columns are not recognised.
void addImportEntry(QMenu& menu, MainWindow& window);

} // namespace seedbed::ui
