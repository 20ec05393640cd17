#pragma once

#include <QList>
#include <QString>

#include <filesystem>
#include <optional>

class QWidget;

namespace seedbed::ui {

struct FileKind {
    QString name;   ///< "PNG image"
    QString suffix; ///< without its dot
};

/// Asks where to save, suggesting a name made from `subject`. A name without a suffix gets that of the chosen kind.
std::optional<std::filesystem::path> askWhereToSave(QWidget& owner, const QString& heading, const QString& subject,
                                                    const QList<FileKind>& kinds);

/// Returns at once. The message is never taken for markup.
void showExportFailure(QWidget& owner, const QString& message);

} // namespace seedbed::ui
