#pragma once

class QWidget;

namespace seedbed::ui {

/// Makes Tab follow the layouts within `root`, whatever the order in which the widgets were made.
void orderTabsByLayout(QWidget& root);

} // namespace seedbed::ui
