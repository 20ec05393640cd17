#include "ui/kit/views/headlines.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"

#include <QHelpEvent>
#include <QLocale>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace seedbed::ui {

void Headline::setChange(double reference, double current, int decimals, Better better) {
    const double steps = std::pow(10, decimals);
    const double rise = (std::round(current * steps) - std::round(reference * steps)) / steps;
    // A sign beside a value would read as its error.
    change = std::isnan(rise) ? QString()
             : rise == 0      ? "same"
                         : (rise > 0 ? "▲" : "▼") + QLocale(QLocale::English).toString(std::abs(rise), 'f', decimals);
    changeInk = rise == 0 || better == Better::Neither     ? Ink::Muted
                : (rise > 0) == (better == Better::Higher) ? Ink::Good
                                                           : Ink::Bad;
}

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
    constexpr double small = 0.9, large = 1.4;
    constexpr double smallestShare = 0.75; // of a font's size, though large type may shrink to that of small
    const auto fontAt = [this](double scale) {
        QFont scaled = font();
        scaled.setPointSizeF(fontInfo().pointSizeF() * scale);
        scaled.setBold(scale > 1);
        return scaled;
    };
    const QFontMetrics ofSmall(fontAt(small)), ofLarge(fontAt(large));
    QPainter painter(this);
    const auto write = [&](const QRect& room, QString text, Ink ink, double scale, const QString& brief = {}) {
        QFont scaled = fontAt(scale);
        if (!brief.isEmpty() && QFontMetrics(scaled).horizontalAdvance(text) * smallestShare > room.width() - 3)
            text = brief;
        // Smaller digits serve better than missing ones.
        const double fit = (room.width() - 3.0) / std::max(QFontMetrics(scaled).horizontalAdvance(text), 1);
        if (fit < 1)
            scaled.setPointSizeF(scaled.pointSizeF() * std::max(fit, std::min(smallestShare, 0.8 / scale)));
        painter.setFont(scaled);
        painter.setPen(colourOf(ink));
        painter.drawText(room, Qt::AlignTop, fit < 1 ? fitted(painter.fontMetrics(), text, room.width()) : text);
    };
    for (std::size_t i = 0; i < m_headlines.size(); ++i) {
        const Headline& headline = m_headlines[i];
        const QRect top = cellOf(i).adjusted(10, 4, -4, -4), middle = top.adjusted(0, ofSmall.height(), 0, 0),
                    bottom = middle.adjusted(0, ofLarge.height(), 0, 0),
                    beside = middle.adjusted(ofLarge.horizontalAdvance(headline.value + " "),
                                             ofLarge.ascent() - ofSmall.ascent(), 0, 0);
        const bool keepsDetail =
            headline.change.isEmpty() || ofSmall.horizontalAdvance(headline.change) < beside.width();
        write(top, headline.label, Ink::Muted, small);
        write(middle, headline.value, Ink::Text, large, headline.briefValue);
        if (keepsDetail)
            write(bottom, headline.detail.section('\n', 0, 0), Ink::Muted, small);
        if (!headline.change.isEmpty())
            write(keepsDetail ? beside : bottom, headline.change, headline.changeInk, small);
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
        QStringList lines{headline.label + ": " + headline.value, headline.detail, headline.help};
        lines.removeAll(QString());
        if (cellOf(i).contains(help->pos()))
            QToolTip::showText(help->globalPos(), plainTip(lines.join('\n')), this, cellOf(i));
    }
    return true;
}

} // namespace seedbed::ui
