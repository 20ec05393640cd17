#pragma once

#include <initializer_list>

class QWidget;

namespace seedbed::ui {

/// A view, and the share of the room that it starts with.
struct Pane {
    QWidget* view;
    int percent;
};

/// The user can drag the borders between panes.
QWidget* sideBySide(std::initializer_list<Pane> panes);
QWidget* stacked(std::initializer_list<Pane> panes);

/// The header keeps its height, and the body takes the rest.
QWidget* beneath(QWidget* header, QWidget* body);

} // namespace seedbed::ui
