#include "ui/kit/views/headlines.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace seedbed::ui {

HeadlineRow::HeadlineRow() {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFixedHeight(qRound(3.22 * fontMetrics().height()) + 9);
    setAccessibleName("Headline figures");
}

void HeadlineRow::setHeadlines(std::vector<Headline> headlines) {
    if (headlines == m_headlines)
        return;
    m_headlines = std::move(headlines);
    QStringList spoken;
    for (const Headline& headline : m_headlines)
        spoken.push_back((headline.label + ": " + headline.value + " " + headline.change).trimmed());
    setAccessibleDescription(spoken.join(", "));
    update();
}

QRect HeadlineRow::cellOf(std::size_t index) const {
    const int step = std::min(width() / static_cast<int>(m_headlines.size()), 16 * fontMetrics().height());
    return {static_cast<int>(index) * step, 0, step, height()};
}

void HeadlineRow::paintEvent(QPaintEvent* /*event*/) {
    constexpr double smallestShare = 0.75; // of a font's size, though large type may shrink to that of small
    QPainter painter(this);
    for (std::size_t i = 0; i < m_headlines.size(); ++i) {
        QRect room = cellOf(i).adjusted(10, 4, -4, -4);
        const auto write = [&](QString text, Ink ink, double scale, const QString& brief = {}) {
            QFont scaled = font();
            scaled.setPointSizeF(fontInfo().pointSizeF() * scale);
            scaled.setBold(scale > 1);
            const int lineHeight = QFontMetrics(scaled).height();
            if (!brief.isEmpty() && QFontMetrics(scaled).horizontalAdvance(text) * smallestShare > room.width() - 3)
                text = brief;
            // Smaller digits serve better than missing ones.
            const double fit = (room.width() - 3.0) / std::max(QFontMetrics(scaled).horizontalAdvance(text), 1);
            if (fit < 1)
                scaled.setPointSizeF(scaled.pointSizeF() * std::max(fit, std::min(smallestShare, 0.8 / scale)));
            painter.setFont(scaled);
            painter.setPen(colourOf(ink));
            painter.drawText(room, Qt::AlignTop, fit < 1 ? fitted(painter.fontMetrics(), text, room.width()) : text);
            room.setTop(room.top() + lineHeight);
        };
        write(m_headlines[i].label, Ink::Muted, 0.9);
        write(m_headlines[i].value, Ink::Text, 1.4, m_headlines[i].briefValue);
        if (m_headlines[i].change.isEmpty())
            write(m_headlines[i].detail.section('\n', 0, 0), Ink::Muted, 0.9);
        else
            write(m_headlines[i].change, m_headlines[i].changeInk, 0.9);
        if (i > 0)
            painter.fillRect(cellOf(i).left(), 6, 1, height() - 12, palette().window());
    }
}

bool HeadlineRow::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    for (std::size_t i = 0; i < m_headlines.size(); ++i) {
        const Headline& headline = m_headlines[i];
        QStringList lines{headline.label + ": " + headline.value, headline.change, headline.detail, headline.help};
        lines.removeAll(QString());
        if (cellOf(i).contains(help->pos()))
            QToolTip::showText(help->globalPos(), plainTip(lines.join('\n')), this, cellOf(i));
    }
    return true;
}

} // namespace seedbed::ui
