#pragma once

#include "compute/base/settings/scenario_file.h"

#include <QDateTime>
#include <QLockFile>

#include <memory>

namespace seedbed::ui {

/// A copy of one window's unsaved study, as an ordinary study file. A lock beside it shows that its window is alive,
/// so any number of windows and processes can share the folder. The copy outlives the object, as it does a crash.
class RecoveryFile {
public:
    /// A new one. Nothing is on disk before write().
    static std::unique_ptr<RecoveryFile> create(const QString& folder);
    /// Takes over the newest copy whose window has gone; null if there is none.
    static std::unique_ptr<RecoveryFile> claimOrphan(const QString& folder);

    explicit RecoveryFile(const QString& path);

    /// `origin` is the study's own file, if it has one. Throws Error.
    void write(const Study& study, const QString& origin, std::span<const Scenario> scenarios = {});
    void remove();

    const QString& path() const { return m_path; }
    QString origin() const;
    QDateTime writtenAt() const;

private:
    QString m_path;
    QLockFile m_lock;
};

} // namespace seedbed::ui
