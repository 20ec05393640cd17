// Questions to the user. Only askWhereToSave() blocks. The others lock the window until the answer comes, and a
// function then carries on.
#pragma once

#include "compute/engine/results/destination.h"

#include <QMessageBox>

#include <functional>
#include <optional>

namespace seedbed::ui {

struct Reply {
    QString text;
    QMessageBox::ButtonRole role;
    std::function<void()> action; ///< may be empty
};

/// The first reply is the default, and Esc gives the one with RejectRole.
void askUser(QWidget& window, const QString& title, const QString& question, const std::vector<Reply>& replies);

enum class PathKind { Files, File, Folder, NewStudy, NewFolder };

/// Begins at `start`, if that is not empty. Cancel calls nothing.
void askForPaths(QWidget& window, const QString& title, PathKind kind, const QString& start,
                 const std::function<void(const QStringList&)>& chosen);

struct FileKind {
    QString name;   ///< "PNG image"
    QString suffix; ///< without its dot
    OutputKind content;
};

/// A window that reads files, which nothing that is saved from it may replace.
class GuardedWindow {
public:
    virtual ~GuardedWindow() = default;
    virtual WriteGuard writeGuard() const = 0;
};

/// That of the GuardedWindow which the widget belongs to.
WriteGuard writeGuardOf(const QWidget& widget);

/// Asks where to save, suggesting a name made from `subject`. A name without a suffix gets that of the chosen kind.
/// Nothing if the user cancels, or has been told why that file may not be written.
std::optional<Destination> askWhereToSave(QWidget& owner, const QString& heading, const QString& subject,
                                          const QList<FileKind>& kinds);

/// Returns at once. The message is never taken for markup.
void showExportFailure(QWidget& owner, const QString& message);

} // namespace seedbed::ui
