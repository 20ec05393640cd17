#pragma once

namespace seedbed::ui {

class TableView;

/// Gives the table's view the actions of its context menu, and Ctrl+C.
void addTableActions(TableView& table);

/// Asks for a file, and saves all the rows in it, in the order shown. It returns before they are written.
void exportTable(TableView& table);

} // namespace seedbed::ui
