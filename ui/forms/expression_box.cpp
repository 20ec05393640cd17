#include "ui/forms/expression_box.h"

#include "ui/kit/basics/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QStringListModel>

namespace seedbed::ui {

ExpressionBox::ExpressionBox(Vocabulary vocabulary)
    : m_vocabulary(std::move(vocabulary)), m_words(new QStringListModel(this)), m_completer(new QCompleter(this)) {
    m_completer->setModel(m_words);
    m_completer->setWidget(this);
    m_completer->setMaxVisibleItems(12);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &ExpressionBox::completeWith);
}

void ExpressionBox::markFault(std::optional<TextSpan> span) {
    if (std::exchange(m_fault, span) != span)
        update();
}

QString ExpressionBox::markedText() const {
    return m_fault ? QString::fromUtf8(text().toUtf8().mid(m_fault->first, m_fault->length)) : QString();
}

QString ExpressionBox::wordBeforeCursor() const {
    static const QRegularExpression lastWord(R"([\w.]*$)");
    const QString before = text().left(cursorPosition());
    return before.count('`') % 2 == 1 ? before.mid(before.lastIndexOf('`')) : lastWord.match(before).captured();
}

/// Unasked, it stays out of the way of a word that is already whole, as `r` is although `round(` exists.
void ExpressionBox::offerWords(bool asked) {
    const QString start = wordBeforeCursor();
    QStringList words = asked || !start.isEmpty() ? m_vocabulary() : QStringList();
    if (!asked && words.contains(start))
        words.clear();
    words.removeIf([&](const QString& word) {
        return !word.startsWith(start, Qt::CaseInsensitive) && !word.startsWith('`' + start, Qt::CaseInsensitive);
    });
    m_words->setStringList(words);
    if (words.isEmpty()) {
        m_completer->popup()->hide();
        return;
    }
    m_completer->complete();
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void ExpressionBox::completeWith(const QString& word) {
    cursorBackward(true, static_cast<int>(wordBeforeCursor().size()));
    insert(word);
}

bool ExpressionBox::event(QEvent* event) {
    // While the list is open, the keys that take a word are the completer's. Tab would otherwise move the focus.
    if (event->type() == QEvent::KeyPress && m_words->rowCount() > 0 && m_completer->popup()->isVisible()) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Tab || key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape) {
            event->ignore();
            return false;
        }
    }
    return QLineEdit::event(event);
}

void ExpressionBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        offerWords(true);
        return;
    }
    const int cursor = cursorPosition();
    const QString before = text();
    QLineEdit::keyPressEvent(event);
    if (text() != before)
        offerWords(false);
    else if (cursorPosition() != cursor && m_words->rowCount() > 0)
        m_completer->popup()->hide();
}

void ExpressionBox::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (!m_fault)
        return;
    // The text may be scrolled, so it is measured from the cursor.
    const QFontMetricsF metrics(font());
    const double origin = QRectF(cursorRect()).center().x() - metrics.horizontalAdvance(text().left(cursorPosition()));
    const double left = origin + metrics.horizontalAdvance(QString::fromUtf8(text().toUtf8().left(m_fault->first)));
    const QRectF mark(left, cursorRect().top(), std::max(metrics.horizontalAdvance(markedText()), 4.0),
                      cursorRect().height());
    QColor ink = colourOf(Ink::Bad);
    QPainter painter(this);
    painter.setClipRect(rect().adjusted(2, 1, -2, -1));
    painter.fillRect(QRectF(mark.left(), mark.bottom() - 2, mark.width(), 2), ink);
    ink.setAlpha(45);
    painter.fillRect(mark, ink);
}

} // namespace seedbed::ui
