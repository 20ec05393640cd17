#pragma once

#include "ui/kit/basics/theme.h"

#include <QLabel>
#include <QStringList>
#include <QToolButton>

namespace seedbed::ui {

/// One message above the pages, which stays until its cause goes or the user closes it.
class Notice : public QWidget {
    Q_OBJECT

public:
    Notice(const QString& name, Ink ink);

    /// No messages hide it. The same messages do not bring back one that was closed.
    void setMessages(const QStringList& messages);
    /// Shows it even if it was closed.
    void announce(const QString& message);
    /// Puts a button beside the message.
    void addTool(QWidget* tool);
    /// For a short message that leads into its buttons: they follow it closely.
    void gatherTools();

signals:
    void closed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Ink m_ink;
    QStringList m_messages;
    QLabel* m_text;
    QToolButton* m_details;
};

} // namespace seedbed::ui
