#pragma once

#include <QWidget>

class QToolButton;

namespace seedbed::ui {

class Comparer;
class Workbench;

/// What can be done with the present tune: Pin, the list of scenarios, a run of all their events, and any button of the
/// page's own.
QWidget* makeTuneBar(Comparer& comparer, QToolButton* own = nullptr);

/// It writes the seeding cuts for another program.
QToolButton* makeExportButton(Workbench& bench);

} // namespace seedbed::ui
