#pragma once

#include <QSettings>
#include <QTemporaryDir>

#include <optional>

namespace seedbed::ui {

/// The folder in which windows keep their layout, the recent files and unsaved studies. Processes may share it.
class UserFolder {
public:
    /// Without a path, it uses a temporary folder that goes with the object.
    explicit UserFolder(const QString& folder);

    /// ~/.config/seedbed, or its like under $XDG_CONFIG_HOME.
    static QString usualPath();

    bool isLasting() const { return !m_temporary; }

    /// As they stand on disk now. Changes are merged into the file when the object goes.
    QSettings settings() const { return {m_folder + "/window.ini", QSettings::IniFormat}; }
    QString recoveryFolder() const { return m_folder + "/recovery"; }

    /// Studies and data, the latest first.
    QStringList recentPaths() const { return settings().value("recent").toStringList(); }
    void noteRecent(const QString& path) const;
    void clearRecent() const { settings().remove("recent"); }

private:
    std::optional<QTemporaryDir> m_temporary;
    QString m_folder;
};

} // namespace seedbed::ui
