#include "ui/studies/recovery.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"

#include <QDir>
#include <QUrl>
#include <QUuid>

namespace seedbed::ui {
namespace {

constexpr QByteArrayView originComment = "# Unsaved changes to: ";

} // namespace

RecoveryFile::RecoveryFile(const QString& path) : m_path(path), m_lock(path + ".lock") {
    // A lock is stale when its process has gone, never because of its age.
    m_lock.setStaleLockTime(0);
}

std::unique_ptr<RecoveryFile> RecoveryFile::create(const QString& folder) {
    return std::make_unique<RecoveryFile>(folder + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".toml");
}

std::unique_ptr<RecoveryFile> RecoveryFile::claimOrphan(const QString& folder) {
    for (const QFileInfo& copy : QDir(folder).entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        auto orphan = std::make_unique<RecoveryFile>(copy.filePath());
        // Its window may have closed, and removed it, since the folder was listed.
        if (orphan->m_lock.tryLock() && QFile::exists(orphan->m_path))
            return orphan;
    }
    return nullptr;
}

void RecoveryFile::write(const Study& study, const QString& origin, std::span<const Scenario> scenarios) {
    const QString folder = QFileInfo(m_path).path();
    if (!QDir().mkpath(folder) || !(m_lock.isLocked() || m_lock.tryLock()))
        throw Error(Failure::Run, folder.toStdString() + ": cannot be written. Check its permissions.");
    const QByteArray heading = originComment.toByteArray() + QUrl::toPercentEncoding(origin, "/ ") + "\n";
    writeFile(m_path.toStdString(), heading.toStdString() + studyFileText(study, scenarios, folder.toStdString()));
}

void RecoveryFile::remove() {
    QFile::remove(m_path);
    m_lock.unlock();
}

QString RecoveryFile::origin() const {
    QFile file(m_path);
    const QByteArray line = file.open(QIODevice::ReadOnly) ? file.readLine() : QByteArray();
    return line.startsWith(originComment) ? QUrl::fromPercentEncoding(line.mid(originComment.size()).trimmed()) : "";
}

QDateTime RecoveryFile::writtenAt() const {
    return QFileInfo(m_path).lastModified();
}

} // namespace seedbed::ui
