#include "tests/app/sharding.h"

#include <QStandardPaths>

namespace seedbed::test {

/// The checks that guard the other tests and the layout can fail, and say where.
class CiChecksTest : public QObject {
    Q_OBJECT

    std::optional<Folder> m_folder;

    std::string at(const char* name) const { return m_folder->path() / name; }

    /// The status that ctest sees. OpenCL is hidden from the command.
    int statusOfTest(const Words& command) const {
        m_folder->write("skips", "");
        const std::string noVendors = m_folder->write("vendors/none", "").parent_path();
        return Program(Words{at("skips"), "a/b"} + command,
                       {{"OCL_ICD_VENDORS", noVendors}, {"OCL_ICD_FILENAMES", ""}, {"SEEDBED_TEST_DEVICE", "auto"}},
                       sourcePath("tests/support/note-skips").c_str())
            .status();
    }

    static std::string thisProgram() { return QCoreApplication::applicationFilePath().toStdString(); }

    int statusOfSkipCheck() const { return Program({at("skips")}, {}, sourcePath(".ci/check-skips").c_str()).status(); }

    /// Runs a script of .ci/ on the files that were written, as if they were the project.
    Program check(const std::string& script) const {
        return Program({"-c", R"(cd "$1" && git init -q && git add . && exec "$2"/)" + script, "sh", m_folder->path(),
                        sourcePath(".ci")},
                       {}, "sh");
    }

    /// A build whose one unit holds these sources.
    void writeBuild(const Words& sources) const {
        std::string unit;
        for (const std::string& source : sources)
            unit += "#include \"" + at(source.c_str()) + "\"\n";
        const std::string file = m_folder->write("build/Unity/unit.cxx", unit);
        m_folder->write("build/compile_commands.json",
                        R"([{"command": "c++ -I)" + at("") + R"(", "file": ")" + file + R"("}])");
    }

private slots:
    void init() { m_folder.emplace(); }

    void aSkipIsNoPassAndHidesNoFailure_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("listed");
        const QString skip = "echo 'SKIP   : n::Suite::f(sum()) no disk'; ";
        QTest::newRow("pass") << "echo 'PASS   : Suite::f()'" << 0 << "";
        QTest::newRow("skip") << skip << 77 << "a/b f(sum()): no disk\n";
        QTest::newRow("skip and failure") << skip + "exit 1" << 1 << "a/b f(sum()): no disk\n";
        QTest::newRow("skip and 77 failures") << skip + "echo FAIL!; exit 77" << 1 << "a/b f(sum()): no disk\n";
        QTest::newRow("skip and uncounted failure") << skip + "echo FAIL!" << 1 << "a/b f(sum()): no disk\n";
        QTest::newRow("skip and crash") << skip + "kill -KILL $$" << 1 << "a/b f(sum()): no disk\n";
        QTest::newRow("a script's skip") << "echo 'SKIP: no root'; exit 77" << 77 << "a/b: no root\n";
        QTest::newRow("77 without a reason") << "exit 77" << 1 << "";
    }
    void aSkipIsNoPassAndHidesNoFailure() {
        QFETCH(QString, script);
        QTEST(statusOfTest({"sh", "-c", script.toStdString()}), "status");
        QTEST(QString::fromStdString(readFile(at("skips"))), "listed");
    }

    void verifyingWithoutADeviceIsASkipThatCiRefuses() {
        QCOMPARE(statusOfTest({thisProgram(), "commands", "gridWritesItsTablesAndSummary"}), 77);
        VERIFY_CONTAINS(readFile(at("skips")), "a/b gridWritesItsTablesAndSummary(): there is no OpenCL device");
        QCOMPARE(statusOfSkipCheck(), 1);
    }

    /// It starts itself again, to be the test that fails.
    void aTestThatLacksItsDeviceCanStillFail() {
        if (qEnvironmentVariableIsSet("SEEDBED_TEST_FAILS")) {
            QVERIFY(device());
            return;
        }
        QCOMPARE(
            statusOfTest({"env", "SEEDBED_TEST_FAILS=1", thisProgram(), "ci_checks", QTest::currentTestFunction()}), 1);
        VERIFY_CONTAINS(readFile(at("skips")), "only the reference ran");
    }

    void ciAcceptsOnlyTheListedSkips() {
        const std::string absent = "grid/strategies f(): the public data is absent; set SEEDBED_DATA to its folder\n";
        QCOMPARE(statusOfSkipCheck(), 1); // there is no list, so no test ran
        for (const auto& [list, status] : std::map<std::string, int>{
                 {"", 0}, {absent, 0}, {absent + "grid/strategies f(): /data lacks trackml\n", 1}}) {
            m_folder->write("skips", list);
            QCOMPARE(statusOfSkipCheck(), status);
        }
    }

    void aFolderIncludesOnlyEarlierOnes() {
        if (QStandardPaths::findExecutable("git").isEmpty())
            QSKIP("git is not installed");
        m_folder->write(".ci/folder-order", "# in order\nbase\nstages/*\napp\n");
        m_folder->write("base/a.h", "#include <vector>\n");
        m_folder->write("stages/x/x.h", "#include \"base/a.h\"\n");
        m_folder->write("app/main.cpp", "#include \"stages/x/x.h\"\n");
        QCOMPARE(check("check_order.py").status(), 0);

        m_folder->write("base/b.h", "#pragma once\n#  include <stages/x/x.h>\n");
        m_folder->write("stages/y/y.h", "#include \"stages/x/x.h\"\n");
        m_folder->write("extra/c.h", "");
        Program broken = check("check_order.py");
        QCOMPARE(broken.status(), 1);
        for (const char* place : {"base/b.h:2:", "stages/y/y.h:1:", "extra/c.h: its folder has no place"})
            VERIFY_CONTAINS(broken.errors(), place);
    }

    void aFileMustNotLeanOnItsUnit() {
        if (QStandardPaths::findExecutable("clang-scan-deps-22").isEmpty())
            QSKIP("clang-tools-22 is not installed");
        m_folder->write("a.h", "#pragma once\n#include <vector>\nstruct A {};\n");
        Words sources;
        for (const std::string name : {"1", "2", "3", "4"}) // enough to make a.h worth precompiling
            m_folder->write(sources.emplace_back(name + ".cpp"), "#include \"a.h\"\nA a" + name + ";\n");
        writeBuild(sources);
        QCOMPARE(check("check_includes.py build").output(),
                 "5 files were checked on their own includes, with 0 failures.\n");

        m_folder->write("leans.cpp", "std::vector<int> numbers;\n");
        m_folder->write("leans.h", "extern A b;\n");
        m_folder->write("hides.cpp", "#include \"a.h\"\n#include \"leans.h\"\n");
        writeBuild(sources + Words{"leans.cpp", "hides.cpp"});
        Program broken = check("check_includes.py build");
        QCOMPARE(broken.status(), 1);
        QCOMPARE(broken.output(), "8 files were checked on their own includes, with 2 failures.\n");
        for (const char* file : {"leans.cpp does not compile", "leans.h does not compile"})
            VERIFY_CONTAINS(broken.errors(), file);
    }
};

SEEDBED_TEST(CiChecksTest)

} // namespace seedbed::test

#include "ci_checks_test.moc"
