#include "tests/app/program.h"

#include <QFile>

namespace seedbed::test {

class ActsLoopTest : public QObject {
    Q_OBJECT
private slots:
    void aDumpedConfigurationBecomesAStudy() {
        const Folder folder;
        Program imported({"import", sourcePath("tests/acts/default_seeding.json")});
        QCOMPARE(imported.status(), 0);
        const std::string study = folder.write("acts.toml", imported.output());
        VERIFY_CONTAINS(Program({"export", study, "--to", "acts"}).output(), "rMinMiddle=60 * u.mm");
        QCOMPARE(Program({"import", study}).status(), 2);
    }

    void exportsRunInActsAndComeBack() {
        const QString python = sourcePath("build-acts/bin/python").c_str();
        if (!QFile::exists(python))
            QSKIP("ACTS is not installed; run tests/acts/install");
        const Folder folder;
        const std::string program = Program::builtFile().toStdString();
        Program loop({"-B", sourcePath("tests/acts/close_loop.py"), program, "--out", folder.path() / "loop"}, {},
                     python);
        QVERIFY2(loop.status() == 0, loop.errors().c_str());
        const QJsonObject figures = loop.json();
        for (const char* tune : {"defaults", "regions", "confirmed", "itk"}) {
            const QJsonValue ours = figures[tune]["seedbed"], theirs = figures[tune]["acts"];
            QVERIFY2(ours["efficiency"].toDouble() > 0.6, tune);
            QVERIFY2(std::abs(theirs["efficiency"].toDouble() - ours["efficiency"].toDouble()) < 0.01, tune);
            QVERIFY2(std::abs(theirs["seeds"].toDouble() / ours["seeds"].toDouble() - 1) < 0.05, tune);
            QVERIFY2(figures[tune]["both"].toDouble() > 0.95 * theirs["seeds"].toDouble(), tune);
            QVERIFY2(figures[tune]["round_trip"].toBool(), tune);
        }
        QVERIFY2(figures["itk.py"]["round_trip"].toBool(), "the preset differs from ACTS's itk.py");
    }
};

SEEDBED_TEST(ActsLoopTest)

} // namespace seedbed::test

#include "acts_loop_test.moc"
