#pragma once

class QToolButton;

namespace seedbed::ui {

class Workbench;

/// It measures the detector on a thread of its own, sets the settings as one step of the history, and says what it
/// found.
QToolButton* makeMeasureButton(Workbench& bench);

} // namespace seedbed::ui
