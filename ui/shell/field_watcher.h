#pragma once

#include "compute/base/settings/setting.h"

#include <QObject>

class QWidget;

namespace seedbed::ui {

class Document;

/// Watches the mouse and the keys on their way to the window's fields. It ends a step of the history with each drag
/// and each typed edit, and keeps for the window what a text box would take for itself: Undo, Redo and dropped files.
class FieldWatcher : public QObject {
public:
    FieldWatcher(Document& document, QWidget& window);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Document& m_document;
    QWidget& m_window;
};

/// The setting whose field holds this widget; null if there is none.
const SettingInfo* settingAround(const QWidget* widget);

} // namespace seedbed::ui
