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

void StaleBadge::showPart(const QString& text, const QWidgetList& views) {
    endWait();
    m_partialViews = views;
    showNow(text, Cover::Part);
}

void StaleBadge::showWait(const QString& work) {
    m_work = work;
    if (isVisible() && m_cover == Cover::Part)
        return;
    if (isVisible() && m_cover == Cover::Faded)
        return showOverdue();
    showAfterAMoment(work, Cover::None);
    if (!m_patience.isActive())
        m_patience.start();
}

void StaleBadge::endWait() {
    m_patience.stop();
}

void StaleBadge::uncover(const QString& work) {
    endWait();
    if (isVisible())
        showNow(work, Cover::None);
}

void StaleBadge::showOverdue() {
    showNow("Out of date. " + m_work, Cover::Faded);
}

bool StaleBadge::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        setGeometry(parentWidget()->rect());
    return false;
}

void StaleBadge::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QColor ground = palette().color(QPalette::Base);
    const bool isOutOfDate = m_cover == Cover::Faded || m_cover == Cover::Part;
    if (m_cover != Cover::None) {
        ground.setAlpha(m_cover == Cover::Blank ? 255 : m_cover == Cover::Part ? 170 : 120);
        QRegion covered = rect();
        for (const QWidget* view : m_partialViews)
            if (m_cover == Cover::Part && view->isVisible())
                covered -= QRect(view->mapTo(parentWidget(), QPoint()), view->size());
        for (const QRect& piece : covered)
            painter.fillRect(piece, ground);
    }
    QFont lettering = font();
    lettering.setBold(isOutOfDate);
    painter.setFont(lettering);
    const Qt::Alignment place = m_cover == Cover::None   ? Qt::AlignRight | Qt::AlignBottom
                                : m_cover == Cover::Part ? Qt::AlignHCenter | Qt::AlignTop
                                                         : Qt::AlignCenter;
    const int flags = Qt::TextWordWrap | place.toInt();
    const QRect words = painter.boundingRect(rect().adjusted(36, 12, -36, -12), flags, text());
    if (m_cover != Cover::Blank) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colourOf(isOutOfDate ? Ink::Caution : Ink::Muted));
        painter.drawRoundedRect(words.adjusted(-14, -6, 14, 6), 5, 5);
    }
    painter.setPen(m_cover == Cover::Blank ? colourOf(Ink::Muted) : palette().color(QPalette::Base));
    painter.drawText(words, flags, text());
}

} // namespace seedbed::ui
