#pragma once

#include <QWidget>

namespace seedbed::ui {

class Comparer;
class Workbench;

/// What can be done with the present tune: Pin, Unpin and Export.
QWidget* makeTuneBar(Workbench& bench, Comparer& comparer);

} // namespace seedbed::ui
