#include "ui/kit/basics/step_button.h"

#include <QToolButton>

namespace seedbed::ui {

QToolButton* stepButton(const char* name, Qt::ArrowType arrow, const QString& text, const QKeySequence& keys) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setArrowType(arrow);
    button->setAutoRaise(true);
    button->setAutoRepeat(true);
    button->setShortcut(keys);
    button->setAccessibleName(text);
    button->setToolTip(text + " (" + keys.toString(QKeySequence::NativeText) + ")");
    return button;
}

} // namespace seedbed::ui
