#pragma once

#include <QKeySequence>

class QToolButton;

namespace seedbed::ui {

/// An arrow that leads to the previous or the next of something. It repeats while it is held.
QToolButton* stepButton(const char* name, Qt::ArrowType arrow, const QString& text, const QKeySequence& keys);

} // namespace seedbed::ui
