// The steps that building any view repeats.
#pragma once

#include <QBoxLayout>
#include <QToolButton>

namespace seedbed::ui {

/// Gives a widget the name by which it is found.
template <class Widget>
Widget* named(const QString& objectName, Widget* widget) {
    widget->setObjectName(objectName);
    return widget;
}

/// And the name that a screen reader speaks.
template <class Widget>
Widget* named(const QString& objectName, const QString& accessibleName, Widget* widget) {
    widget->setAccessibleName(accessibleName);
    return named(objectName, widget);
}

QToolButton* flatButton(const QString& text, const QString& accessibleName);

/// A widget in a row or a column, and its share of the room to spare.
struct BoxItem {
    BoxItem(QWidget* shown, int share = 0) : widget(shown), stretch(share) {}

    QWidget* widget;
    int stretch;
};

/// Without an owner, the layout is for putting into another.
QBoxLayout* rowIn(QWidget* owner, std::initializer_list<BoxItem> items);
QBoxLayout* columnIn(QWidget* owner, std::initializer_list<BoxItem> items);
/// A column without margins. The spacing is the style's unless one is given.
QBoxLayout* tightColumnIn(QWidget* owner, std::initializer_list<BoxItem> items, int spacing = -1);

} // namespace seedbed::ui
