// Questions to the user. None blocks: the window is locked until the answer comes, and a function then carries on.
#pragma once

#include <QMessageBox>

#include <functional>

namespace seedbed::ui {

struct Reply {
    QString text;
    QMessageBox::ButtonRole role;
    std::function<void()> action; ///< may be empty
};

/// The first reply is the default, and Esc gives the one with RejectRole.
void askUser(QWidget& window, const QString& title, const QString& question, const std::vector<Reply>& replies);

enum class PathKind { Files, File, Folder, NewStudy };

/// Begins at `start`, if that is not empty. Cancel calls nothing.
void askForPaths(QWidget& window, const QString& title, PathKind kind, const QString& start,
                 const std::function<void(const QStringList&)>& chosen);

} // namespace seedbed::ui
