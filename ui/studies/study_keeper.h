#pragma once

#include "compute/base/settings/study.h"
#include "compute/engine/results/write_guard.h"
#include "ui/state/workbench.h"
#include "ui/studies/recovery.h"
#include "ui/studies/user_folder.h"

#include <QTimer>

#include <functional>
#include <memory>

class QWidget;

namespace seedbed::ui {

/// The life of the window's study: its file, whether it is modified, and the questions before anything is lost.
/// A function that asks returns at once, and its work is done when the user has answered.
class StudyKeeper : public QObject {
    Q_OBJECT

public:
    using Action = std::function<void()>;

    /// `file` is where the workbench's study came from, if anywhere.
    StudyKeeper(Workbench& bench, const UserFolder& userFolder, QWidget& window, const QString& file);

    /// Empty while the study is untitled.
    const QString& file() const { return m_file; }
    QString name() const;
    /// Merely looking at other data does not modify an untitled study.
    bool isModified() const;
    /// Where a dialog for opening or saving should begin.
    QString nearbyFolder() const;
    /// Protects the data that is open, and all that the study names.
    WriteGuard writeGuard() const;

    /// For a window that has just opened: offers what a crash left behind, and asks about data that has moved.
    void greet();
    void startNew();
    /// Whatever was chosen or dropped. Data keeps the present settings, and a study replaces them.
    void open(const QStringList& paths);
    /// `then` runs only if the study was written.
    void save(const Action& then = {});
    void saveAs(const Action& then = {});
    /// Runs `then` once the study is saved or the user has given it up: at once, if it is not modified.
    void afterAsking(const Action& then);
    /// For a window that closes in good order, and so leaves nothing to recover.
    void close();

signals:
    /// The file, or whether the study is modified.
    void changed();
    /// A study could not be opened or saved, and all is as it was.
    void failed(const QString& message);
    /// A study was opened or saved.
    void succeeded();
    /// What was opened is a result, which changes neither the study nor the data.
    void resultWanted(const QString& folder);

private:
    /// What a study file holds.
    struct Stored {
        Study study;
        std::vector<Scenario> scenarios;
    };

    Stored present() const;
    std::optional<Stored> read(const QString& file);
    /// Begins a new history with a study that counts as saved. It is untitled if `file` is empty.
    void adopt(const Stored& stored, const QString& file);
    void openStudy(const QString& file, const QStringList& data, bool mayGoBack);
    void openData(const QStringList& paths);
    void write(const QString& file, const Action& then);
    void follow();
    void writeRecovery();
    void recover(RecoveryFile& orphan);

    Workbench& m_bench;
    const UserFolder& m_userFolder;
    QWidget& m_window;
    QString m_file;
    Stored m_saved;
    std::unique_ptr<RecoveryFile> m_recovery;
    bool m_recoveryFailed = false;
    QTimer m_recoverySoon;
};

} // namespace seedbed::ui
