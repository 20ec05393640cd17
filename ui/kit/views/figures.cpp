#include "ui/kit/views/figures.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace seedbed::ui {

Figures::Figures() {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    makeRoomFor(1);
    setAccessibleName("Headline figures");
}

void Figures::setFigures(std::vector<Figure> figures) {
    if (figures == m_figures)
        return;
    m_figures = std::move(figures);
    QStringList spoken;
    int detailLines = 1;
    for (const Figure& figure : m_figures) {
        spoken.push_back((figure.label + ": " + figure.value + " " + figure.change).trimmed());
        detailLines = std::max<int>(detailLines, figure.detail.count('\n') + (figure.change.isEmpty() ? 1 : 2));
    }
    makeRoomFor(detailLines);
    setAccessibleDescription(spoken.join(", "));
    update();
}

void Figures::makeRoomFor(int detailLines) {
    setFixedHeight(qRound(fontMetrics().height() * (2.3 + 0.92 * detailLines)) + 9);
}

QRect Figures::cellOf(std::size_t index) const {
    const int step = std::min(width() / static_cast<int>(m_figures.size()), 16 * fontMetrics().height());
    return {static_cast<int>(index) * step, 0, step, height()};
}

void Figures::paintEvent(QPaintEvent* /*event*/) {
    constexpr double smallestShare = 0.75; // of a font's size, though large type may shrink to that of small
    QPainter painter(this);
    for (std::size_t i = 0; i < m_figures.size(); ++i) {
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
        write(m_figures[i].label, Ink::Muted, 0.9);
        write(m_figures[i].value, Ink::Text, 1.4, m_figures[i].briefValue);
        if (!m_figures[i].change.isEmpty())
            write(m_figures[i].change, m_figures[i].changeInk, 0.9);
        for (const QString& line : m_figures[i].detail.split('\n'))
            write(line, Ink::Muted, 0.9);
        if (i > 0)
            painter.fillRect(cellOf(i).left(), 6, 1, height() - 12, palette().window());
    }
}

bool Figures::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    for (std::size_t i = 0; i < m_figures.size(); ++i) {
        const Figure& figure = m_figures[i];
        const QString tip =
            QString("%1: %2\n%3\n%4").arg(figure.label, figure.value, figure.detail, figure.help).trimmed();
        if (cellOf(i).contains(help->pos()))
            QToolTip::showText(help->globalPos(), plainTip(tip), this, cellOf(i));
    }
    return true;
}

} // namespace seedbed::ui
