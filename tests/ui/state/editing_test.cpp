#include "compute/base/core/files.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/grid/settings.h"
#include "tests/support/csv_text.h"
#include "tests/ui/window_driver.h"
#include "ui/pages/grid/grid_page.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QProcess>
#include <QRegularExpression>
#include <QSlider>

namespace seedbed::test {

class EditingTest : public QObject {
    Q_OBJECT

    static ui::WindowOptions quickly() { return {.study = smallExample(), .device = "reference"}; }
    static std::int64_t binsOf(Driver& window) { return window.bench().study()[settings::gridBins]; }
    static QString binsText(const Driver& window) {
        return window.find<QWidget>("grid.bins").findChild<QLineEdit*>()->text();
    }

    /// Takes the handle, which is near the middle, and moves it by each of these distances from there.
    static void drag(QSlider& slider, std::initializer_list<int> pixels) {
        const QPoint start(slider.width() * slider.value() / slider.maximum(), slider.height() / 2);
        QTest::mousePress(&slider, Qt::LeftButton, {}, start);
        for (const int by : pixels) {
            const QPoint at = start + QPoint(by, 0);
            QMouseEvent move(QEvent::MouseMove, at, slider.mapToGlobal(at), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(&slider, &move);
        }
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, start + QPoint(*std::rbegin(pixels), 0));
    }

    /// Runs the clipboard in a shell, far from the data, and gives what went to stderr.
    static QByteArray runCopiedCommand(const std::filesystem::path& out) {
        QProcess shell;
        shell.setWorkingDirectory("/");
        shell.start("sh",
                    {"-c", "PATH=$1:$PATH; " + QApplication::clipboard()->text() + " --device reference --out \"$2\"",
                     "sh", QApplication::applicationDirPath(), out.c_str()});
        shell.waitForFinished(-1);
        return shell.readAllStandardError();
    }

private slots:
    void oneDragIsOneStepAndNoneIfItEndsWhereItBegan() {
        Driver window(quickly());
        auto& slider = *window.find<QWidget>("grid.bins").findChild<QSlider*>();
        drag(slider, {10, -20, 0});
        QCOMPARE(binsOf(window), 32);
        QCOMPARE(window.bench().document().undoText(), "");
        QVERIFY(!window.isWindowModified());

        drag(slider, {4, 0, 8});
        const std::int64_t between = binsOf(window);
        drag(slider, {5, 10, 15});
        const std::int64_t last = binsOf(window);
        QVERIFY(32 < between && between < last);
        for (const auto& [keys, bins] : {std::pair(Qt::CTRL | Qt::Key_Z, between),
                                         {Qt::CTRL | Qt::Key_Z, 32},
                                         {Qt::CTRL | Qt::Key_Z, 32},
                                         {Qt::CTRL | Qt::Key_Y, between},
                                         {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, last}}) {
            window.press(keys);
            QCOMPARE(binsText(window), QString::number(bins));
            QCOMPARE(binsOf(window), bins);
        }
    }

    void oneTypedEditIsOneStep() {
        Driver window(quickly());
        const ui::Document& document = window.bench().document();
        window.type("grid.bins", "32");
        QCOMPARE(document.undoText(), "");
        window.type("grid.bins", "100");
        window.press(Qt::Key_Return);
        window.type("grid.bins", "200");
        window.choose("preset", "TrackML");
        QVERIFY(binsText(window) != "200");
        for (const char* bins : {"200", "100", "32"}) {
            window.press(Qt::CTRL | Qt::Key_Z);
            QCOMPARE(binsText(window), bins);
        }
        QVERIFY(window.bench().study() == window.bench().document().suited(smallExample()));
        QCOMPARE(document.redoText(), "z or r bins");
    }

    void undoTakesBackTextThatIsNoValueAndNoMore() {
        Driver window(quickly());
        window.type("grid.phi_bins", "16");
        for (const char* typed : {"many", "64x"}) {
            window.type("grid.bins", typed);
            window.press(Qt::CTRL | Qt::Key_Z);
            QCOMPARE(binsText(window), "32");
            QCOMPARE(window.problemOf("grid.bins"), "");
            QCOMPARE(window.bench().study()[settings::gridPhiBins], 16);
        }
    }

    void aFieldThatDiffersIsMarkedAndCanBeReset() {
        Driver window(quickly());
        for (const auto& [key, typed] : {std::pair<QString, QString>("grid.bins", "many"),
                                         {"grid.z_min", "-5"},
                                         {"misalign.shift", "0.1"},
                                         {"define.*", "a = x"},
                                         {"fold.by", "layer"}}) {
            window.showField(key.toStdString());
            QVERIFY(!window.find<QWidget>("reset:" + key).isVisible());
            window.type(key, typed);
            QVERIFY(window.find<QWidget>("reset:" + key).isVisible());
            window.click("reset:" + key);
            QVERIFY(window.bench().study() == window.bench().document().suited(smallExample()));
            QVERIFY(!window.find<QWidget>("reset:" + key).isVisible());
        }
        QCOMPARE(binsText(window), "32");
        window.type("grid.bins", "5");
        window.press(Qt::CTRL | Qt::Key_R);
        QCOMPARE(binsText(window), "32");
        window.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(binsText(window), "5");
    }

    void theCopiedCommandReproducesThePage() {
        const Folder folder;
        Study study;
        study.setValue("input.paths",
                       std::vector<std::string>{std::filesystem::relative(folder.write(
                           "it's $HOME `x` *.csv", "x,y,z,a,layer\n30,0,1,5,0\n60,0,2,6,0\n90,0,3,7,0\n"))});
        study.setText("input.layout", "[{volume_id = 0, layer_id = 0, axis = 'z', min = -1, max = 9}]");
        study.setText("input.where", "`a` != 6").setValue("define.w", std::string("x *\n2"));
        study.setText("grid.bins", "5").setText("fold.by", "bin(z, 2, 0, 4)").setText("fold.values", "sum(w), count()");
        Driver window({.study = study, .device = "reference"});
        window.press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        QVERIFY(QApplication::clipboard()->text().startsWith("seedbed grid '/"));
        QVERIFY(!QApplication::clipboard()->text().contains(QRegularExpression("fold\\.|\n")));

        window.showPage(jobs::fold);
        window.press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        QCOMPARE(runCopiedCommand(folder.path() / "shell"), "");
        window.settle();
        window.goAndWait();
        window.bench().runner().save(folder.path() / "window");
        waitUntil([&] { return !window.bench().runner().isSaving(); });
        VERIFY_CONTAINS(readFile(folder.path() / "shell/fold.csv"), ",180,1");
        for (const char* file : {"fold.csv", "study.toml"})
            QCOMPARE(readFile(folder.path() / "shell" / file), readFile(folder.path() / "window" / file));
    }

    void theCommandForOneEventRunsTheShownOne() {
        const Folder folder;
        Driver window(quickly());
        window.press(Qt::ALT | Qt::Key_Right);
        window.settle();
        window.trigger("Copy as command for this event");
        QCOMPARE(runCopiedCommand(folder.path() / "out"), "");
        QCOMPARE(readFile(folder.path() / "out/cells.csv"),
                 toCsv(static_cast<ui::GridPage&>(window.page(jobs::grid)).scene().cells));
    }
};

SEEDBED_TEST_IN(EditingTest, QApplication)

} // namespace seedbed::test

#include "editing_test.moc"
