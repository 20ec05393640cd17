#pragma once

class QWidget;

namespace seedbed::ui {

class Workbench;

/// What the Design page shows for recorded data: why there is nothing to drag, and the button that derives a design.
QWidget* makeDeriveCard(Workbench& bench);

} // namespace seedbed::ui
