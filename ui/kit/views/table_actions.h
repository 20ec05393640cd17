#pragma once

class QWidget;

namespace seedbed::ui {

class TableView;

/// Gives the table's view the actions of its context menu, and Ctrl+C.
void addTableActions(TableView& table);

/// Asks for a file, and saves all the rows in it, in the order shown. It returns before they are written.
void exportTable(TableView& table);

/// Whether one of the window's tables is still being saved or copied.
bool isExportingTable(const QWidget& window);

} // namespace seedbed::ui
