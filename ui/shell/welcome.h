#pragma once

class QWidget;

namespace seedbed::ui {

class MainWindow;

/// A strip with three things to try. It is there at each start, until the user closes it.
QWidget* makeWelcome(MainWindow& window);

} // namespace seedbed::ui
