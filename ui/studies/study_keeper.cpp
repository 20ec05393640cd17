#include "ui/studies/study_keeper.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/base/settings/study_comments.h"
#include "compute/base/settings/study_file.h"
#include "compute/engine/results/destination.h"
#include "compute/engine/run/saved_example.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/studies/moved_data.h"

#include <QFileInfo>
#include <QLocale>

namespace seedbed::ui {
namespace {

bool namesStudy(const QString& path) {
    return isStudyFile(path.toStdString());
}

std::vector<std::string> textsOf(const QStringList& paths) {
    return mapped(paths, &QString::toStdString);
}

/// Saving over a result's own study would make it untrue.
bool belongsToResult(const QString& file) {
    const std::filesystem::path path = fullPathOf(file.toStdString());
    return path.filename() == studyFileName && isResultFolder(path.parent_path());
}

QString studyName(const QString& file) {
    return file.isEmpty() ? "Untitled" : QFileInfo(file).fileName();
}

} // namespace

StudyKeeper::StudyKeeper(Workbench& bench, const UserFolder& userFolder, QWidget& window, const QString& file)
    : m_bench(bench),
      m_userFolder(userFolder),
      m_window(window),
      m_saved(present()),
      m_recovery(RecoveryFile::create(userFolder.recoveryFolder())) {
    // What the command line set on top of the file is a modification.
    if (const std::optional<Stored> stored = file.isEmpty() ? std::nullopt : read(file)) {
        m_saved = *stored;
        bench.scenarios().replace(pinsOf(stored->scenarios));
        m_file = belongsToResult(file) ? QString() : QFileInfo(file).absoluteFilePath();
        userFolder.noteRecent(file);
    }
    m_recoverySoon.setSingleShot(true);
    m_recoverySoon.setInterval(1000);
    m_recoverySoon.callOnTimeout(this, &StudyKeeper::writeRecovery);
    connect(&bench.document(), &Document::changed, this, &StudyKeeper::follow);
    connect(&bench.scenarios(), &ScenarioList::changed, this, &StudyKeeper::follow);
    follow();
}

QString StudyKeeper::name() const {
    return studyName(m_file);
}

StudyKeeper::Stored StudyKeeper::present() const {
    return {m_bench.study(), m_bench.scenarios().scenarios()};
}

bool StudyKeeper::isModified() const {
    if (m_bench.scenarios().scenarios() != m_saved.scenarios)
        return true;
    // What the data suggests is no edit, and neither is other data in an untitled study.
    const Document& document = m_bench.document();
    Study saved = m_saved.study;
    if (m_file.isEmpty())
        saved.set(settings::inputPaths, document.study()[settings::inputPaths]);
    return document.suited(std::move(saved)) != document.suited(document.study());
}

QString StudyKeeper::nearbyFolder() const {
    return m_file.isEmpty() ? QDir::currentPath() : QFileInfo(m_file).path();
}

WriteGuard StudyKeeper::writeGuard() const {
    const std::shared_ptr<const Dataset>& data = m_bench.source().data();
    return WriteGuard(m_bench.study(), data ? std::span(data->files) : std::span<const InputFile>());
}

void StudyKeeper::startNew() {
    afterAsking([this] { adopt({Study().set(settings::inputPaths, {"example:silicon"})}, {}); });
}

void StudyKeeper::open(const QStringList& paths) {
    QStringList data;
    for (const QString& path : paths) {
        const QString folder = QFileInfo(path).fileName() == summaryFileName ? QFileInfo(path).path() : path;
        if (!isResultFolder(folder.toStdString())) {
            data.push_back(path);
            continue;
        }
        m_userFolder.noteRecent(folder);
        emit resultWanted(folder);
    }
    const qsizetype studyCount = data.removeIf(namesStudy);
    if (studyCount == 0)
        return openData(data);
    if (studyCount > 1)
        return emit failed("Several studies were given. Open one at a time.");
    const QString file = *std::ranges::find_if(paths, namesStudy);
    if (!read(file))
        return;
    afterAsking([this, file, data] { openStudy(file, data, true); });
}

void StudyKeeper::openStudy(const QString& file, const QStringList& data, bool mayGoBack) {
    std::optional<Stored> stored = read(file); // anew, since the answer may have been to save into this very file
    if (!stored)
        return;
    const auto back = [this, earlier = m_bench.study(), pins = m_bench.scenarios().pins(), earlierFile = m_file,
                       saved = m_saved] {
        m_file = earlierFile;
        m_saved = saved;
        m_bench.scenarios().replace(pins);
        m_bench.document().start(earlier);
    };
    const auto insist = [this, file, data] { afterAsking([this, file, data] { openStudy(file, data, false); }); };
    adopt(*stored, belongsToResult(file) ? QString() : file);
    if (!data.isEmpty()) { // the study that came with the data says how to read it
        m_bench.document().replace(stored->study.set(settings::inputPaths, textsOf(data)));
        openData(data);
    }
    // Data that has moved is asked for, so its study stays.
    m_bench.source().setWayBack(mayGoBack && !findMissingPath(stored->study) ? DataSource::WayBack{back, insist}
                                                                             : DataSource::WayBack());
    askWhereDataWent(m_bench, m_window);
}

void StudyKeeper::openData(const QStringList& paths) {
    if (paths.isEmpty())
        return;
    if (paths.size() == 1 && QFileInfo::exists(paths.front()))
        m_userFolder.noteRecent(paths.front());
    m_bench.source().open(textsOf(paths));
}

/// A file of settings alone is for the data that is open.
std::optional<StudyKeeper::Stored> StudyKeeper::read(const QString& file) {
    try {
        Study study;
        applyStudyFile(study, file.toStdString());
        if (study[settings::inputPaths].empty())
            study.set(settings::inputPaths, m_bench.study()[settings::inputPaths]);
        std::vector<Scenario> scenarios = readScenarios(file.toStdString(), study);
        for (Scenario& scenario : scenarios)
            scenario.study = withDesignFollowed(scenario.study);
        return Stored{withDesignFollowed(study), scenarios};
    } catch (const std::runtime_error& error) {
        emit failed(error.what());
        return std::nullopt;
    }
}

void StudyKeeper::adopt(const Stored& stored, const QString& file) {
    m_file = file.isEmpty() ? file : QFileInfo(file).absoluteFilePath();
    m_saved = stored;
    if (!file.isEmpty())
        m_userFolder.noteRecent(file);
    m_bench.scenarios().replace(pinsOf(stored.scenarios));
    m_bench.document().start(stored.study);
    m_bench.source().restart();
    emit succeeded();
}

void StudyKeeper::save(const Action& then) {
    m_file.isEmpty() ? saveAs(then) : write(m_file, then);
}

void StudyKeeper::saveAs(const Action& then) {
    askForPaths(m_window, "Save the study", PathKind::NewStudy,
                m_file.isEmpty() ? nearbyFolder() + "/study.toml" : m_file, [this, then](const QStringList& chosen) {
                    // The dialog adds the suffix only to a name without a dot, and has not asked about any other file.
                    const QString file = chosen.front() + (namesStudy(chosen.front()) ? "" : ".toml");
                    if (file != chosen.front() && QFileInfo::exists(file))
                        return emit failed("The study was not saved: " + file + " exists. Choose it to replace it.");
                    write(file, then);
                });
}

void StudyKeeper::write(const QString& file, const Action& then) {
    try {
        const std::filesystem::path path = file.toStdString();
        const Destination destination(path, OutputKind::Study, writeGuard());
        // Under a new name, the study takes its comments along.
        const QString commented = QFileInfo::exists(file) ? file : m_file;
        destination.write(
            withCommentsOfFile(commented.toStdString(),
                               studyFileText(m_bench.study(), m_bench.scenarios().scenarios(), path.parent_path())));
    } catch (const std::runtime_error& error) {
        return emit failed(QString("The study was not saved. ") + error.what());
    }
    m_file = file;
    m_saved = present();
    m_userFolder.noteRecent(file);
    m_bench.document().endStep();
    follow();
    emit succeeded();
    if (then)
        then();
}

void StudyKeeper::afterAsking(const Action& then) {
    if (!isModified())
        return then();
    askUser(m_window, "Unsaved changes", "Save the changes to “" + name() + "”?",
            {{"&Save", QMessageBox::AcceptRole, [this, then] { save(then); }},
             {"&Discard", QMessageBox::DestructiveRole, then},
             {"Cancel", QMessageBox::RejectRole}});
}

void StudyKeeper::close() {
    m_saved = present();
    follow();
}

void StudyKeeper::follow() {
    if (!isModified()) {
        m_recoverySoon.stop();
        m_recovery->remove();
    } else if (!m_recoverySoon.isActive()) {
        m_recoverySoon.start();
    }
    emit changed();
}

void StudyKeeper::writeRecovery() {
    try {
        m_recovery->write(m_bench.study(), m_file, m_bench.scenarios().scenarios());
        m_recoveryFailed = false;
    } catch (const std::runtime_error& error) {
        if (!std::exchange(m_recoveryFailed, true))
            emit failed(QString("Unsaved changes would not survive a crash. ") + error.what());
    }
}

void StudyKeeper::greet() {
    const auto carryOn = [this] { askWhereDataWent(m_bench, m_window); };
    const std::shared_ptr<RecoveryFile> orphan = RecoveryFile::claimOrphan(m_userFolder.recoveryFolder());
    if (!orphan)
        return carryOn();
    const auto accept = [this, orphan] { afterAsking([this, orphan] { recover(*orphan); }); };
    const auto discard = [this, orphan] {
        orphan->remove();
        greet();
    };
    askUser(m_window, "Recover a study",
            QString("Seedbed ended without saving the changes to “%1”, last made on %2. Recover them?")
                .arg(studyName(orphan->origin()), QLocale().toString(orphan->writtenAt(), "d MMMM 'at' HH:mm")),
            {{"&Recover", QMessageBox::AcceptRole, accept},
             {"&Discard", QMessageBox::DestructiveRole, discard},
             {"Later", QMessageBox::RejectRole, carryOn}});
}

/// The recovered changes are one step on top of the saved study, so Undo shows what they were.
void StudyKeeper::recover(RecoveryFile& orphan) {
    const std::optional<Stored> recovered = read(orphan.path());
    if (!recovered)
        return;
    const QString origin = orphan.origin();
    const std::optional<Stored> stored = QFileInfo::exists(origin) ? read(origin) : std::nullopt;
    adopt(stored.value_or(Stored{Study().set(settings::inputPaths, recovered->study[settings::inputPaths])}),
          stored ? origin : "");
    m_bench.scenarios().replace(pinsOf(recovered->scenarios));
    m_bench.document().replace(recovered->study);
    if (isModified())
        writeRecovery();
    if (!m_recoveryFailed)
        orphan.remove();
    askWhereDataWent(m_bench, m_window);
}

} // namespace seedbed::ui
