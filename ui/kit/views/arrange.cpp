#include "ui/kit/views/arrange.h"

#include "ui/kit/basics/widgets.h"

#include <utility>

namespace seedbed::ui {

Panes::Panes(Qt::Orientation orientation, std::initializer_list<Pane> panes) : QSplitter(orientation) {
    setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        addWidget(pane.view);
        // Sizes that add up to more than the room are scaled down in proportion.
        sizes.push_back(100 * pane.percent);
    }
    setSizes(sizes);
}

void Panes::setShown(QWidget& pane, bool shown) {
    auto* panes = qobject_cast<Panes*>(pane.parentWidget());
    if (!panes || !panes->m_covering || panes->m_covering == &pane)
        return pane.setVisible(shown);
    panes->m_covered.removeAll(&pane);
    if (shown)
        panes->m_covered.push_back(&pane);
}

bool Panes::hold(const QWidget& view) {
    return !view.isWindow() && (qobject_cast<Panes*>(view.parentWidget()) || hold(*view.parentWidget()));
}

void Panes::setFilling(QWidget& view, bool fills) {
    for (QWidget* pane = &view; !pane->isWindow(); pane = pane->parentWidget())
        if (auto* panes = qobject_cast<Panes*>(pane->parentWidget()))
            panes->coverAllBut(fills ? pane : nullptr);
}

void Panes::coverAllBut(QWidget* pane) {
    for (QWidget* covered : std::exchange(m_covered, {}))
        covered->show();
    m_covering = pane;
    for (int i = 0; pane && i < count(); ++i) {
        if (widget(i) != pane && !widget(i)->isHidden()) {
            m_covered.push_back(widget(i));
            widget(i)->hide();
        }
    }
}

QWidget* sideBySide(std::initializer_list<Pane> panes) {
    return new Panes(Qt::Horizontal, panes);
}

QWidget* stacked(std::initializer_list<Pane> panes) {
    return new Panes(Qt::Vertical, panes);
}

QWidget* twoByTwo(const std::array<QWidget*, 4>& views) {
    const auto column = [&](std::size_t i) { return Pane{stacked({{views[i], 52}, {views[i + 2], 48}}), 50}; };
    return sideBySide({column(0), column(1)});
}

QWidget* beneath(QWidget* header, QWidget* body) {
    auto* both = new QWidget;
    tightColumnIn(both, {header, {body, 1}}, 4);
    return both;
}

} // namespace seedbed::ui
