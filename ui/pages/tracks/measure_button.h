#pragma once

class QPushButton;

namespace seedbed::ui {

class Workbench;

/// It measures the detector on a thread of its own, sets the settings as one step of the history, and says what it
/// found.
QPushButton* makeMeasureButton(Workbench& bench);

} // namespace seedbed::ui
