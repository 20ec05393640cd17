#include "ui/studies/user_folder.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace seedbed::ui {

UserFolder::UserFolder(const QString& folder) : m_folder(folder) {
    if (folder.isEmpty())
        m_folder = m_temporary.emplace().isValid() ? m_temporary->path() : "/dev/null";
}

QString UserFolder::usualPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/seedbed";
}

void UserFolder::noteRecent(const QString& path) const {
    constexpr qsizetype mostRecentPaths = 9; // each gets a digit in the menu
    QStringList paths = QStringList(QDir::cleanPath(QFileInfo(path).absoluteFilePath())) + recentPaths();
    paths.removeDuplicates();
    settings().setValue("recent", paths.mid(0, mostRecentPaths));
}

} // namespace seedbed::ui
