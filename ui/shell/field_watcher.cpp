#include "ui/shell/field_watcher.h"

#include "ui/forms/editor.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMimeData>

namespace seedbed::ui {
namespace {

bool endsGesture(const QEvent& event) {
    if (event.type() != QEvent::KeyPress)
        return event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonRelease;
    const int key = static_cast<const QKeyEvent&>(event).key();
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

bool isForTheWindow(const QEvent& event) {
    if (event.type() == QEvent::DragEnter)
        return static_cast<const QDragEnterEvent&>(event).mimeData()->hasUrls();
    if (event.type() != QEvent::ShortcutOverride)
        return false;
    const auto& keys = static_cast<const QKeyEvent&>(event);
    return keys.matches(QKeySequence::Undo) || keys.matches(QKeySequence::Redo) ||
           keys.keyCombination() == (Qt::CTRL | Qt::Key_E); // under X11, a second End key
}

} // namespace

FieldWatcher::FieldWatcher(Document& document, QWidget& window) : m_document(document), m_window(window) {
    qApp->installEventFilter(this);
    connect(qApp, &QApplication::focusChanged, &document, &Document::endStep);
}

bool FieldWatcher::eventFilter(QObject* watched, QEvent* event) {
    if (endsGesture(*event))
        m_document.endStep();
    if (!isForTheWindow(*event))
        return false;
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (!settingAround(widget) || !m_window.isAncestorOf(widget))
        return false;
    event->ignore();
    return true;
}

const SettingInfo* settingAround(const QWidget* widget) {
    for (; widget; widget = widget->parentWidget())
        if (const auto* editor = dynamic_cast<const Editor*>(widget))
            return &editor->info();
    return nullptr;
}

} // namespace seedbed::ui
