#pragma once

namespace seedbed::ui {

class MainWindow;

/// Fills the menu bar, and with it sets the window's shortcuts.
void addMenus(MainWindow& window);

} // namespace seedbed::ui
