#pragma once

class QMenu;
class QWidget;

namespace seedbed::ui {

class StudyKeeper;
class Workbench;

/// Adds the import dialog to a menu, and has the window open it for data whose columns are not recognised.
void addImportEntry(QMenu& menu, QWidget& window, Workbench& bench, StudyKeeper& keeper);

} // namespace seedbed::ui
