#include "compute/base/core/files.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/study_file.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/settings.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/basics/theme.h"
#include "ui/studies/moved_data.h"

#include <QApplication>
#include <QDir>
#include <QMenu>

namespace seedbed::test {

class StudiesTest : public QObject {
    Q_OBJECT

    static constexpr const char* threeHits = "x,y,z\n30,0,1\n60,0,2\n90,0,3\n";

    static ui::WindowOptions quickly() { return {.study = smallExample(), .device = "reference"}; }
    static std::int64_t binsOf(Driver& window) { return window.bench().study()[settings::gridBins]; }
    static Study studyIn(const std::filesystem::path& file) {
        Study study;
        applyStudyFile(study, file);
        return study;
    }
    static qsizetype copiesIn(const Folder& profile) {
        return QDir((profile.path() / "recovery").c_str()).entryList({"*.toml"}).size();
    }
    static std::filesystem::path writeStudy(const Folder& folder, const std::string& name = "tune.toml") {
        folder.write("hits.csv", threeHits);
        return folder.write(name, "format = 1\ninput.paths = ['hits.csv']\ngrid.bins = 7\n");
    }

private slots:
    void savingWritesRelativePathsAndClearsTheMark() {
        const Folder folder;
        Driver window(quickly());
        window.drop(folder.write("data/hits.csv", threeHits));
        QVERIFY(!window.isWindowModified());
        window.type("grid.bins", "9");
        QVERIFY(window.isWindowModified());
        window.press(Qt::CTRL | Qt::Key_S);
        window.choosePath(folder.path() / "pt0.5");
        const std::filesystem::path file = folder.path() / "pt0.5.toml";
        QVERIFY(!window.isWindowModified());
        QCOMPARE(window.windowTitle(), "pt0.5.toml[*] – hits.csv – Seedbed");
        VERIFY_CONTAINS(readFile(file), R"(paths = ["data/hits.csv"])");
        QVERIFY(studyIn(file) == window.bench().study());

        window.type("grid.bins", "11");
        window.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(studyIn(file)[settings::gridBins], 11);
        window.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(window.isWindowModified());
        window.press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        window.choosePath(folder.path() / "data/other");
        VERIFY_CONTAINS(readFile(folder.path() / "data/other.toml"), R"(paths = ["hits.csv"])");
        QCOMPARE(studyIn(file)[settings::gridBins], 11);
    }

    void nothingIsLostWithoutAQuestion() {
        const Folder folder;
        const std::filesystem::path file = writeStudy(folder);
        Driver window(quickly());
        window.type("grid.bins", "9");
        for (const auto& lose : std::vector<std::function<void()>>{[&] { window.close(); }, [&] { window.drop(file); },
                                                                   [&] { window.press(Qt::CTRL | Qt::Key_N); }}) {
            lose();
            VERIFY_CONTAINS(window.question(), "Save the changes to “Untitled”?");
            window.answer("Cancel");
            QVERIFY(window.isVisible());
            QCOMPARE(binsOf(window), 9);
        }
        window.press(Qt::CTRL | Qt::Key_O);
        window.choosePath(file);
        window.answer("Save");
        window.choosePath(folder.path() / "kept.toml");
        QCOMPARE(studyIn(folder.path() / "kept.toml")[settings::gridBins], 9);
        QCOMPARE(binsOf(window), 7);
        QCOMPARE(window.bench().document().undoText(), "");

        window.type("grid.bins", "5");
        window.press(Qt::CTRL | Qt::Key_N);
        window.answer("Discard");
        QCOMPARE(binsOf(window), 32);
        QCOMPARE(window.keeper().file(), "");
        QCOMPARE(studyIn(file)[settings::gridBins], 7);
        QVERIFY(window.close());
    }

    void closingAsksAboutAnUnsavedResult() {
        const Folder folder;
        Driver window(quickly());
        window.goAndWait();
        window.type("grid.bins", "9");
        window.close();
        VERIFY_CONTAINS(window.question(), "Grid of 3 events");
        window.answer("Discard");
        window.answer("Cancel"); // the study's question, which takes back that Discard
        window.bench().document().undo();

        window.close();
        window.answer("Save…");
        window.choosePath(folder.write("taken", "a file"));
        waitUntil([&] { return !window.textOf("jobFailure").empty(); });
        QVERIFY(window.isVisible());

        window.close();
        window.answer("Save…");
        window.choosePath(folder.path() / "kept");
        waitUntil([&] { return !window.isVisible(); });
        QVERIFY(isResultFolder(folder.path() / "kept"));
    }

    void dataInAnArchiveHasNotMoved() {
        const Folder folder;
        const auto studyOf = [](const std::filesystem::path& path) {
            return Study().set(settings::inputPaths, {path});
        };
        QVERIFY(!ui::findMissingPath(studyOf(folder.write("run.zip", "") / "events")));
        QVERIFY(ui::findMissingPath(studyOf(folder.path() / "gone.zip/events")));
    }

    void aFailedSaveKeepsTheWindowOpen() {
        const Folder folder;
        Driver window(quickly());
        window.drop(writeStudy(folder));
        window.settle();
        window.type("grid.bins", "9");
        std::filesystem::remove_all(folder.path());
        window.close();
        window.answer("Save");
        VERIFY_CONTAINS(window.textOf("studyFailure"), "was not saved");
        QVERIFY(window.isVisible() && window.isWindowModified());
    }

    void whatTheCommandLineSetIsAModification() {
        const Folder folder;
        const std::filesystem::path file = writeStudy(folder);
        Driver window({.study = studyIn(file).setText("grid.bins", "8"), .device = "reference", .studyFile = file});
        QVERIFY(window.isWindowModified());
        window.type("grid.bins", "7");
        QVERIFY(!window.isWindowModified());
    }

    void aNewerFormatIsRefusedByName() {
        const Folder folder;
        Driver window(quickly());
        window.type("grid.bins", "9");
        window.drop(folder.write("future.toml", "format = 3\nwarp.speed = 9\n"));
        VERIFY_CONTAINS(window.textOf("studyFailure"), "future.toml:1: this study has format 3");
        QCOMPARE(window.question(), "");
        QCOMPARE(binsOf(window), 9);
    }

    void aStudyWhoseDataHasMovedAsksWhereItWent() {
        const Folder folder;
        const std::vector<std::string> moved{folder.write("new/a/1.csv", threeHits),
                                             folder.write("new/b/2.csv", threeHits)};
        Driver window(quickly());
        window.drop(folder.write("tune.toml", "input.paths = ['old/a/1.csv', 'old/b/2.csv']\n[scenario.same]\n"));
        VERIFY_CONTAINS(window.question(), (folder.path() / "old/a/1.csv").string());
        window.answer("Choose a folder…");
        window.choosePath(folder.path() / "new/a");
        QCOMPARE(window.question(), "");
        QCOMPARE(window.bench().study()[settings::inputPaths], moved);
        QCOMPARE(window.bench().scenarios().scenarios().at(0).study[settings::inputPaths], moved);
        window.settle();
        QCOMPARE(window.bench().source().data()->events.size(), 2u);
        QVERIFY(window.isWindowModified());
    }

    void eachCrashedWindowsStudyIsOfferedOnceAndALiveOnesNever() {
        const Folder profile;
        const Folder folder;
        const std::filesystem::path file = writeStudy(folder, "50% \n done.toml");
        Driver alive(quickly(), profile.path().c_str());
        alive.type("grid.bins", "3");
        {
            // A window that goes without being closed leaves what a crash does.
            Driver crashed(quickly(), profile.path().c_str());
            crashed.drop(file);
            crashed.type("grid.bins", "9");
            waitUntil([&] { return copiesIn(profile) == 2; });
        }
        Driver first(quickly(), profile.path().c_str());
        VERIFY_CONTAINS(first.question(), "50% \n done.toml");
        QCOMPARE(Driver(quickly(), profile.path().c_str()).question(), "");
        first.answer("Later");

        Driver next(quickly(), profile.path().c_str());
        next.answer("Recover");
        QCOMPARE(next.keeper().file(), file.c_str());
        QVERIFY(next.bench().study() == studyIn(file).setText("grid.bins", "9"));
        QVERIFY(next.isWindowModified());
        QCOMPARE(copiesIn(profile), 2);
        next.keeper().save();
        QCOMPARE(copiesIn(profile), 1);
        alive.close();
        alive.answer("Discard");
        QVERIFY(QDir((profile.path() / "recovery").c_str()).isEmpty());
    }

    void aDamagedCopyIsExplainedAndCanBeDiscarded() {
        const Folder profile;
        profile.write("recovery/a.toml", "[grid\n");
        Driver window(quickly(), profile.path().c_str());
        window.answer("Recover");
        VERIFY_CONTAINS(window.textOf("studyFailure"), "a.toml:1");
        window.keeper().greet();
        window.answer("Discard");
        QCOMPARE(copiesIn(profile), 0);
    }

    void theLayoutTheColoursAndRecentFilesAreRemembered() {
        const Folder profile;
        const Folder folder;
        const std::filesystem::path file = writeStudy(folder, "r&d.toml");
        const auto formWidth = [](const Driver& window) { return window.page(jobs::fold).sizes().front(); };
        int usualWidth = 0;
        {
            Driver window(quickly(), profile.path().c_str());
            window.drop(file);
            window.showPage(jobs::fold);
            window.showField("misalign.seed");
            window.settle();
            usualWidth = formWidth(window);
            window.page(jobs::fold).setSizes({usualWidth + 60, 1});
            window.trigger("Dark");
            QVERIFY(window.close());
        }
        ui::applyTheme(ui::Theme::System);
        Driver window(quickly(), profile.path().c_str());
        QVERIFY(QApplication::palette().base().color().lightness() < 128);
        window.trigger("System");
        QCOMPARE(window.currentPage()->job(), jobs::fold);
        QVERIFY(window.find<QWidget>("Detector").isVisible());
        QCOMPARE(formWidth(window), usualWidth + 60);
        window.trigger("Reset the layout");
        QCOMPARE(formWidth(window), usualWidth);

        auto& recent = window.find<QMenu>("recent");
        emit recent.aboutToShow();
        QVERIFY(recent.actions().front()->text().endsWith("r&&d.toml"));
        recent.actions().front()->trigger();
        QCOMPARE(binsOf(window), 7);
    }
};

SEEDBED_TEST_IN(StudiesTest, QApplication)

} // namespace seedbed::test

#include "studies_test.moc"
