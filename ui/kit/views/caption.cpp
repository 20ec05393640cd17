#include "ui/kit/views/caption.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/fill_button.h"

#include <QBoxLayout>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <utility>

namespace seedbed::ui {

Caption::Caption(const QString& title) : m_title(title) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 0, 2, 0);
    row->addStretch();
    setFixedHeight(fontMetrics().height() + 10);
}

void Caption::setTitle(const QString& title) {
    if (std::exchange(m_title, title) != title)
        update();
}

void Caption::setNote(const QString& note) {
    if (std::exchange(m_note, note) != note)
        update();
}

void Caption::addTool(QWidget* tool) {
    static_cast<QBoxLayout*>(layout())->insertWidget(++m_toolCount, tool);
}

void Caption::placeAbove(QWidget* view, QWidget* owner) {
    owner->setBackgroundRole(QPalette::Base);
    owner->setAutoFillBackground(true);
    tightColumnIn(owner, {this, {view, 1}}, 0);
    owner->setFocusProxy(view);
    layout()->addWidget(new FillButton(*owner));
}

bool Caption::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip((m_title + "\n" + m_note).trimmed()),
                       this);
    return true;
}

void Caption::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect stretch = layout()->itemAt(0)->geometry();
    QRect room(stretch.left(), 0, stretch.width(), height());
    const auto write = [&](const QString& text, Ink ink, bool bold) {
        QFont weighted = font();
        weighted.setBold(bold);
        painter.setFont(weighted);
        painter.setPen(colourOf(ink));
        const QString shown = fitted(painter.fontMetrics(), text, room.width());
        painter.drawText(room, Qt::AlignVCenter, shown);
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(shown) + 10);
    };
    write(m_title, Ink::Text, true);
    write(m_note, Ink::Muted, false);
}

} // namespace seedbed::ui
