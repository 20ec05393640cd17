#include "ui/kit/basics/unclipped_numbers.h"

#include "ui/kit/basics/fitted_text.h"

#include <QEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <algorithm>
#include <utility>

namespace seedbed::ui {
namespace {

bool hasDigit(const QString& text) {
    return std::ranges::any_of(text, [](QChar letter) { return letter.isDigit(); });
}

QRect withinWidth(const QRect& rect, int width) {
    return rect & QRect(0, rect.top(), width, rect.height());
}

class FittedCells : public QStyledItemDelegate {
public:
    explicit FittedCells(QTableView& table) : QStyledItemDelegate(&table), m_table(table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        const QStyle& style = *m_table.style();
        const int margin = style.pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, &m_table) + 1;
        cell.rect = withinWidth(cell.rect, m_table.viewport()->width());
        const QRect room = cell.rect.adjusted(margin, 0, -margin, 0);
        const QString text = fitted(cell.fontMetrics, std::exchange(cell.text, {}), room.width());
        // The style would lay the text out three times, so it paints only the ground.
        if (cell.state & (QStyle::State_Selected | QStyle::State_HasFocus))
            style.drawControl(QStyle::CE_ItemViewItem, &cell, painter, &m_table);
        painter->setFont(cell.font);
        painter->setPen(
            cell.palette.color(cell.state & QStyle::State_Selected ? QPalette::HighlightedText : QPalette::Text));
        painter->drawText(room, cell.displayAlignment.toInt() | Qt::TextSingleLine | Qt::TextDontClip, text);
    }

private:
    const QTableView& m_table;
};

/// False if the box is to paint itself.
bool paintFitted(QLineEdit& box) {
    if (box.hasFocus() || !hasDigit(box.text()))
        return false;
    QStyleOptionFrame panel;
    panel.initFrom(&box);
    panel.lineWidth = box.hasFrame() ? box.style()->pixelMetric(QStyle::PM_DefaultFrameWidth, &panel, &box) : 0;
    panel.state |= QStyle::State_Sunken;
    constexpr int ownMargin = 2; // QLineEdit's, on either side
    const QRect room = box.style()
                           ->subElementRect(QStyle::SE_LineEditContents, &panel, &box)
                           .marginsRemoved(box.textMargins() + QMargins(ownMargin, 0, ownMargin, 0));
    const QString text = fitted(box.fontMetrics(), box.text(), room.width());
    if (text == box.text())
        return false;
    QPainter painter(&box);
    box.style()->drawPrimitive(QStyle::PE_PanelLineEdit, &panel, &painter, &box);
    painter.setPen(panel.palette.text().color());
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
    return true;
}

} // namespace

void UnclippedNumbersStyle::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    if (qobject_cast<QLineEdit*>(widget))
        widget->installEventFilter(this);
}

bool UnclippedNumbersStyle::eventFilter(QObject* watched, QEvent* event) {
    auto* box = event->type() == QEvent::Paint ? qobject_cast<QLineEdit*>(watched) : nullptr;
    return (box && paintFitted(*box)) || QProxyStyle::eventFilter(watched, event);
}

void UnclippedNumbersStyle::drawItemText(QPainter* painter, const QRect& rect, int flags, const QPalette& palette,
                                         bool enabled, const QString& text, QPalette::ColorRole role) const {
    if (flags & (Qt::TextWordWrap | Qt::TextDontClip))
        return QProxyStyle::drawItemText(painter, rect, flags, palette, enabled, text, role);
    // The heading of a column at a table's edge keeps to the part that shows, as its cells do.
    const QRect room = painter->transform().isIdentity() ? withinWidth(rect, painter->device()->width()) : rect;
    const QFontMetrics metrics = painter->fontMetrics();
    QStringList lines = text.split('\n');
    for (QString& line : lines)
        if ((hasDigit(line) || room != rect) && metrics.size(flags, line).width() > room.width() + 1)
            line = fitted(metrics, line, room.width());
    QProxyStyle::drawItemText(painter, room, flags, palette, enabled, lines.join('\n'), role);
}

void keepNumbersUnclipped(QTableView& table) {
    table.setItemDelegate(new FittedCells(table));
    // Scrolling moves what was painted, which suited the former edges.
    const auto repaint = [&table] {
        table.viewport()->update();
        table.horizontalHeader()->viewport()->update();
    };
    QObject::connect(table.horizontalScrollBar(), &QScrollBar::valueChanged, &table, repaint);
    QObject::connect(table.horizontalScrollBar(), &QScrollBar::rangeChanged, &table, repaint);
}

} // namespace seedbed::ui
