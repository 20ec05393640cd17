#include "compute/base/core/files.h"
#include "tests/installed/desktop.h"

#include <QDir>
#include <QStandardPaths>

namespace seedbed::test {

class InstalledWindowTest : public QObject {
    Q_OBJECT

    Folder m_prefix;

    void launch(Desktop& desktop) const {
        desktop.launch(m_prefix.path() / "bin/seedbed", {"--device", "reference", "--set", "example.particles=20"});
    }

private slots:
    void initTestCase() {
        for (const char* program : {"cmake", "Xvfb", "xdotool"})
            if (QStandardPaths::findExecutable(program).isEmpty())
                QSKIP(qPrintable(QString(program) + " is not installed"));
        QProcess install;
        install.start("cmake", {"--install", QCoreApplication::applicationDirPath() + "/..", "--prefix",
                                m_prefix.path().c_str(), "--component", "program"});
        install.waitForFinished(-1);
        QVERIFY2(install.exitCode() == 0, install.readAllStandardError().constData());
    }

    void goesFromOpeningAFolderToExportingAPlot() {
        const Folder folder;
        folder.write("run7/event000000001-hits.csv", "hit_id,x,y,z,volume_id,layer_id,module_id\n"
                                                     "1,30,0,-100,81,2,1\n2,0,30,0,81,2,1\n3,-30,0,100,81,2,1\n");
        Desktop desktop;
        launch(desktop);
        desktop.focus("^Untitled .* example:silicon");
        desktop.click(15, 10); // the File menu
        desktop.press({"f"});
        desktop.answerFileDialog("^Open a folder", folder.path() / "run7");

        // Only the plot itself can tell that the new data has been drawn, so it is exported until it does.
        int attempt = 0;
        await("a plot of the new data", [&] {
            const std::filesystem::path plot = folder.path() / ("plot" + std::to_string(++attempt) + ".svg");
            desktop.focus("^Untitled .* run7");
            desktop.click(1000, 260); // the map
            desktop.press({"ctrl+e"});
            desktop.answerFileDialog("^Save the plot", plot);
            await("the file", [&] { return exists(plot); });
            return readFile(plot).find("volume_id 81, layer_id 2") != std::string::npos;
        });

        desktop.focus("^Untitled .* run7");
        desktop.press({"F1"});
        desktop.focus("^Manual");
        desktop.focus("^Untitled .* run7");
        desktop.press({"ctrl+q"});
        QCOMPARE(desktop.exitStatus(), 0);
        VERIFY_CONTAINS(readFile(desktop.home() / ".config/seedbed/window.ini"), "run7");
    }

    void recoversAnEditAfterBeingKilled() {
        Desktop desktop;
        const QString copies = (desktop.home() / ".config/seedbed/recovery").c_str();
        launch(desktop);
        desktop.focus("^Untitled .* example:silicon");
        desktop.press({"Tab", "Tab", "End"}); // past the presets, to the end of the first slider
        await("a copy of the study", [&] { return !QDir(copies).entryList({"*.toml"}).isEmpty(); });
        desktop.killProgram();

        launch(desktop);
        desktop.focus("^Recover a study");
        desktop.press({"Return"});
        desktop.focus("^Untitled\\* ");
        desktop.press({"ctrl+s"});
        desktop.answerFileDialog("^Save the study", desktop.home() / "kept");
        desktop.focus("^kept.toml ");
        VERIFY_CONTAINS(readFile(desktop.home() / "kept.toml"), "\nbins = 1024\n");
        QVERIFY(QDir(copies).isEmpty());
    }
};

SEEDBED_TEST(InstalledWindowTest)

} // namespace seedbed::test

#include "window_test.moc"
