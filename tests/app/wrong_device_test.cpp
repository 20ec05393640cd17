#include "compute/base/device/self_test_results.h"
#include "tests/app/sharding.h"

#include <QFile>
#include <QJsonArray>
#include <QProcess>

namespace seedbed::test {

/// Runs copies of the program whose kernels, but not its reference, have a fault.
class WrongDeviceTest : public QObject {
    Q_OBJECT

    std::optional<Folder> m_folder;
    Words m_input{"example:silicon", "--set", "example.particles=20", "--set", "example.events=1"};

    QString faultyFile() const { return QString::fromStdString(m_folder->path() / "faulty"); }

    void plant(const QByteArray& right, const QByteArray& wrong) const {
        QFile built(Program::builtFile());
        QVERIFY(built.open(QIODevice::ReadOnly));
        QByteArray bytes = built.readAll();
        QCOMPARE(bytes.count(right), 1);
        QFile copy(faultyFile());
        QVERIFY(copy.open(QIODevice::WriteOnly) && copy.setPermissions(built.permissions()));
        QCOMPARE(copy.write(bytes.replace(right, wrong.leftJustified(right.size()))), built.size());
    }

    void plantWrongAzimuth() const { plant("-0.333332986f", "-0.033332986f"); }

    /// On the one device, since the next would fail likewise.
    Program faulty(const Words& words) const {
        const Words choice{"--device", std::to_string(device()->info().number)};
        return Program(words[0] == "devices" ? words : words + choice, {{"XDG_CACHE_HOME", m_folder->path()}},
                       faultyFile());
    }

    QJsonValue verdict() const {
        const QJsonObject listed = faulty({"devices", "--json"}).json();
        return listed["devices"][static_cast<int>(device()->info().number)]["self_test"];
    }

    /// As if the fault were one that no self-test meets.
    void forgePasses() const {
        const std::filesystem::path stored =
            *std::filesystem::directory_iterator(m_folder->path() / "seedbed/self-tests");
        std::filesystem::remove(stored / "failure");
        for (const std::string test :
             {"simulate", "grid", "selection", "misalignment", "triplets", "links", "tracks", "fold"})
            writeFile(stored / ("passed-" + test), "");
    }

private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(); }
    void init() { m_folder.emplace(); }

    void aWrongDeviceGivesNoResults() {
        plantWrongAzimuth();
        const std::filesystem::path right = m_folder->path() / "right";
        const std::filesystem::path found = m_folder->path() / "found";
        QCOMPARE(Program(Words{"grid", "--device", "reference", "--out", right} + m_input).status(), 0);
        Program grid = faulty(Words{"grid", "--json", "--out", found} + m_input);
        QCOMPARE(grid.json()["device"], "reference");
        VERIFY_CONTAINS(grid.errors(), "did not pass its self-test, so the plain C++ reference runs instead");
        VERIFY_CONTAINS(readFile(found / summaryFileName), "In the grid test, it differs from the reference");
        QVERIFY(tablesIn(found) == tablesIn(right));
        QCOMPARE(verdict()["verdict"], "failed");
        QCOMPARE(faulty({"devices", "--test"}).status(), static_cast<int>(Failure::Verification));
    }

    void aJobTestsItsOwnKernelsAndAFailureCountsForAll() {
        plant("counts->triplets += triplets;", "counts->triplets = triplets;");
        QCOMPARE(faulty(Words{"grid", "--json"} + m_input).json()["device"], device()->info().name.c_str());
        QCOMPARE(verdict()["passed"], QJsonArray{"grid"});
        Program booklet = faulty(Words{"booklet", "--json"} + m_input);
        QCOMPARE(booklet.json()["device"], "reference");
        VERIFY_CONTAINS(booklet.errors(), "In the triplets test");
        QCOMPARE(faulty(Words{"grid", "--json"} + m_input).json()["device"], "reference");
    }

    void aDeviceThatDrawsTracksWronglyFails() {
        plant("(strokes, strokeCount, covers, pixelCount, itemIndex())",
              "(strokes, 2, covers, pixelCount, itemIndex())");
        QCOMPARE(faulty(Words{"grid"} + m_input).status(), 0);
        forgePasses();
        Program report = faulty(Words{"report", "--of", "tracks", "--out", m_folder->path() / "report.pdf"} + m_input);
        VERIFY_CONTAINS(report.errors(), "In the track-pictures test, it differs from the reference");
    }

    void aDriverThatCrashesIsGivenUp() {
        if (!device()->info().prefersSerialLoops())
            QSKIP("only a CPU's stray write crashes the program");
        plant("++cellStarts[places[i]];", "++cellStarts[1UL << 55];");
        for (int crash = 0; crash < 2; ++crash)
            QCOMPARE(faulty(Words{"grid"} + m_input).status(), -1);
        Program grid = faulty(Words{"grid", "--json"} + m_input);
        QCOMPARE(grid.json()["device"], "reference");
        VERIFY_CONTAINS(grid.errors(), "its driver crashed or hung");
    }

    void aWindowThatIsEndedDuringASelfTestIsNoCrash() {
        const std::filesystem::path attempts =
            SelfTestResults(device()->info(), m_folder->path() / "seedbed").attemptsFile();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME"})
            environment.insert(name, m_folder->path().c_str());
        QProcess window;
        window.setProcessEnvironment(environment);
        window.start(Program::builtFile(), {"--device", QString::number(device()->info().number)});
        std::error_code absent;
        QTRY_COMPARE_WITH_TIMEOUT(file_size(attempts, absent), 1U, 60'000);
        window.terminate();
        QVERIFY(window.waitForFinished());
        QCOMPARE(file_size(attempts), 0U);
    }

    void verifyFindsWhatTheSelfTestMissed() {
        plantWrongAzimuth();
        const Words input{"example:tpc",      "--set", "example.particles=20", "--set",
                          "example.events=1", "--set", "booklet.method=links"};
        QCOMPARE(faulty(Words{"grid"} + input).status(), 0);
        forgePasses();
        const std::string pdf = m_folder->path() / "report.pdf";
        for (const Words& command :
             {Words{"grid"}, {"sweep", "--vary", "booklet.link_phi=0.05,0.1"}, {"report", "--out", pdf}}) {
            Program program = faulty(command + input + Words{"--verify"});
            VERIFY_CONTAINS(program.errors(), "from the reference");
            QCOMPARE(program.status(), static_cast<int>(Failure::Verification));
        }
        QVERIFY(!std::filesystem::exists(pdf));
    }
};

SEEDBED_TEST(WrongDeviceTest)

} // namespace seedbed::test

#include "wrong_device_test.moc"
