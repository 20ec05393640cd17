#pragma once

#include "ui/kit/basics/theme.h"

#include <QWidget>

class QLabel;

namespace seedbed::ui {

class StudyKeeper;
class Workbench;

/// One message above the pages, which stays until its cause goes or the user closes it.
class Notice : public QWidget {
public:
    Notice(const QString& name, Ink ink);

    /// No messages hide it. The same messages do not bring back one that was closed.
    void setMessages(const QStringList& messages);
    /// Shows it even if it was closed.
    void announce(const QString& message);
    /// Puts a button beside the message.
    void addTool(QWidget* tool);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Ink m_ink;
    QStringList m_messages;
    QLabel* m_text;
    QWidget* m_details;
};

/// Failures, data warnings and advice about devices.
class Notices : public QWidget {
public:
    Notices(Workbench& bench, const StudyKeeper& keeper);
};

} // namespace seedbed::ui
