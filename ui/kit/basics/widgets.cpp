#include "ui/kit/basics/widgets.h"

namespace seedbed::ui {
namespace {

QBoxLayout* filledWith(QBoxLayout* box, std::initializer_list<BoxItem> items) {
    for (const BoxItem& item : items)
        box->addWidget(item.widget, item.stretch);
    return box;
}

} // namespace

QToolButton* flatButton(const QString& text, const QString& accessibleName) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(accessibleName);
    button->setAutoRaise(true);
    return button;
}

QBoxLayout* rowIn(QWidget* owner, std::initializer_list<BoxItem> items) {
    return filledWith(new QHBoxLayout(owner), items);
}

QBoxLayout* columnIn(QWidget* owner, std::initializer_list<BoxItem> items) {
    return filledWith(new QVBoxLayout(owner), items);
}

QBoxLayout* tightColumnIn(QWidget* owner, std::initializer_list<BoxItem> items, int spacing) {
    QBoxLayout* column = columnIn(owner, items);
    column->setContentsMargins({});
    column->setSpacing(spacing);
    return column;
}

} // namespace seedbed::ui
