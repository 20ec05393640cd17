#include "ui/shell/tab_order.h"

#include <QLayout>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace seedbed::ui {
namespace {

void addWidgetsIn(const QLayout& layout, QWidgetList& widgets) {
    for (int i = 0; i < layout.count(); ++i) {
        if (QWidget* widget = layout.itemAt(i)->widget())
            widgets.push_back(widget);
        else if (const QLayout* inner = layout.itemAt(i)->layout())
            addWidgetsIn(*inner, widgets);
    }
}

QWidgetList childrenAsLaidOut(const QWidget& parent) {
    QWidgetList ordered;
    if (const auto* splitter = qobject_cast<const QSplitter*>(&parent)) {
        for (int i = 0; i < splitter->count(); ++i)
            ordered.push_back(splitter->widget(i));
    } else if (const auto* tabs = qobject_cast<const QTabWidget*>(&parent)) {
        ordered.push_back(tabs->tabBar());
        if (QWidget* corner = tabs->cornerWidget())
            ordered.push_back(corner);
    } else if (parent.layout()) {
        addWidgetsIn(*parent.layout(), ordered);
    }
    for (QWidget* child : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (!ordered.contains(child))
            ordered.push_back(child);
    return ordered;
}

void addTabStops(QWidget& widget, QWidgetList& stops) {
    if (widget.focusPolicy() & Qt::TabFocus && !widget.focusProxy())
        stops.push_back(&widget);
    for (QWidget* child : childrenAsLaidOut(widget))
        if (!child->isWindow())
            addTabStops(*child, stops);
}

} // namespace

void orderTabsByLayout(QWidget& root) {
    QWidgetList stops;
    addTabStops(root, stops);
    for (qsizetype i = 1; i < stops.size(); ++i)
        QWidget::setTabOrder(stops[i - 1], stops[i]);
}

} // namespace seedbed::ui
