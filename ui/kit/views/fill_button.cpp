#include "ui/kit/views/fill_button.h"

#include "ui/kit/basics/theme.h"
#include "ui/kit/views/arrange.h"

#include <QEvent>
#include <QPainter>
#include <QShortcut>
#include <QTimer>

namespace seedbed::ui {

FillButton::FillButton(QWidget& view) : m_view(view) {
    setObjectName("fillPage");
    setAccessibleName("Fill the page");
    setToolTip("Fill the page with this view, or bring the others back (F11)");
    setAutoRaise(true);
    setCheckable(true);
    setFocusPolicy(Qt::NoFocus);
    setFixedSize(QSize(1, 1) * (fontMetrics().height() + 6));
    view.installEventFilter(this);
    new QShortcut(Qt::Key_F11, &view, [this] { click(); }, Qt::WidgetWithChildrenShortcut);
    connect(this, &QToolButton::toggled, this, [this](bool fills) {
        if (fills)
            m_view.setFocus();
        Panes::setFilling(m_view, fills);
    });
}

bool FillButton::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show)
        setVisible(Panes::hold(m_view));
    if (event->type() == QEvent::Hide && isChecked()) // later, since Qt is still going through the panes
        QTimer::singleShot(0, this, [this] { setChecked(isChecked() && m_view.isVisible()); });
    return false;
}

/// Four corners, which point inwards while the view fills the page.
void FillButton::paintEvent(QPaintEvent* event) {
    QToolButton::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(isChecked() ? Ink::Text : Ink::Muted), 1.4));
    painter.translate(QRectF(rect()).center());
    const double outer = 0.26 * width(), inner = 0.09 * width(), tip = isChecked() ? inner : outer;
    for (int corner = 0; corner < 4; ++corner) {
        painter.drawPolyline(QList<QPointF>{{outer + inner - tip, tip}, {tip, tip}, {tip, outer + inner - tip}});
        painter.rotate(90);
    }
}

} // namespace seedbed::ui
