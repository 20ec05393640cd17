#include "ui/pages/common/stale_badge.h"

#include "ui/kit/basics/theme.h"

#include <QEvent>
#include <QPainter>

namespace seedbed::ui {

StaleBadge::StaleBadge(QWidget& views) : QLabel(&views) {
    setObjectName("badge");
    setTextFormat(Qt::PlainText);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    views.installEventFilter(this);
    m_moment.setSingleShot(true);
    m_moment.setInterval(400);
    m_moment.callOnTimeout(this, [this] { showNow(text(), m_cover); });
    m_patience.setSingleShot(true);
    m_patience.setInterval(1500);
    m_patience.callOnTimeout(this, &StaleBadge::showOverdue);
}

void StaleBadge::showNow(const QString& text, Cover cover) {
    m_moment.stop();
    if (std::exchange(m_cover, cover) != cover)
        update();
    setText(text);
    setGeometry(parentWidget()->rect());
    setVisible(!text.isEmpty());
    emit faded(cover == Cover::Faded);
}

void StaleBadge::showAfterAMoment(const QString& text, Cover cover) {
    if (isVisible() || cover == Cover::Blank)
        return showNow(text, cover);
    setText(text);
    m_cover = cover;
    if (!m_moment.isActive())
        m_moment.start();
}

void StaleBadge::showWait() {
    if (isVisible() && m_cover == Cover::Faded)
        return showOverdue();
    showAfterAMoment("Working…", Cover::None);
    if (!m_patience.isActive())
        m_patience.start();
}

void StaleBadge::endWait() {
    m_patience.stop();
}

void StaleBadge::uncover() {
    endWait();
    if (isVisible())
        showNow("Working…", Cover::None);
}

void StaleBadge::showOverdue() {
    showNow("Out of date: working…", Cover::Faded);
}

bool StaleBadge::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        setGeometry(parentWidget()->rect());
    return false;
}

void StaleBadge::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QColor ground = palette().color(QPalette::Base);
    if (m_cover != Cover::None) {
        ground.setAlpha(m_cover == Cover::Blank ? 255 : 120);
        painter.fillRect(rect(), ground);
    }
    QFont lettering = font();
    lettering.setBold(m_cover == Cover::Faded);
    painter.setFont(lettering);
    const int flags = Qt::TextWordWrap | (m_cover == Cover::None ? Qt::AlignRight | Qt::AlignBottom : Qt::AlignCenter);
    const QRect words = painter.boundingRect(rect().adjusted(36, 12, -36, -12), flags, text());
    if (m_cover != Cover::Blank) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colourOf(m_cover == Cover::Faded ? Ink::Caution : Ink::Muted));
        painter.drawRoundedRect(words.adjusted(-14, -6, 14, 6), 5, 5);
    }
    painter.setPen(m_cover == Cover::Blank ? colourOf(Ink::Muted) : palette().color(QPalette::Base));
    painter.drawText(words, flags, text());
}

} // namespace seedbed::ui
