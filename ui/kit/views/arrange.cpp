#include "ui/kit/views/arrange.h"

#include "ui/kit/basics/widgets.h"

#include <QSplitter>

namespace seedbed::ui {
namespace {

QWidget* split(Qt::Orientation orientation, std::initializer_list<Pane> panes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        splitter->addWidget(pane.view);
        // Sizes that add up to more than the room are scaled down in proportion.
        sizes.push_back(100 * pane.percent);
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

QWidget* sideBySide(std::initializer_list<Pane> panes) {
    return split(Qt::Horizontal, panes);
}

QWidget* stacked(std::initializer_list<Pane> panes) {
    return split(Qt::Vertical, panes);
}

QWidget* beneath(QWidget* header, QWidget* body) {
    auto* both = new QWidget;
    tightColumnIn(both, {header, {body, 1}}, 4);
    return both;
}

} // namespace seedbed::ui
