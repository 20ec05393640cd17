#include "compute/base/core/machine.h"
#include "tests/app/sharding.h"

#include <QJsonArray>

#include <list>

namespace seedbed::test {

/// Which device runs, on machines unlike the one that runs the test.
class DeviceChoiceTest : public QObject {
    Q_OBJECT

    using Variables = std::map<QString, std::string>;

    Folder m_folder;
    Words m_grid{"grid", m_folder.write("hits.csv", fiveUnequalEvents()), "--json"};
    std::string m_laptop = QCoreApplication::applicationDirPath().toStdString() + "/liblaptop_driver.so";

    static QString usualDevice() { return QString::fromStdString(device()->info().name); }

    /// Leaves the caches to follow the home.
    Variables withHome(const std::string& home) const {
        return {{"HOME", home}, {"XDG_CACHE_HOME", ""}, {"POCL_CACHE_DIR", ""}, {"TMPDIR", m_folder.path()}};
    }

private slots:
    void aLaptopTakesItsDiscreteGpu() {
        const QJsonObject listed = Program({"devices", "--json"}, {{"OCL_ICD_VENDORS", m_laptop}}).json();
        QCOMPARE(listed["devices"][listed["auto"].toInt()]["name"], "Discrete");
        QCOMPARE(listed["devices"][0]["memory_budget_bytes"].toInteger(), qint64(hostMemoryBytes() / 4 * 3));
        QCOMPARE(listed["devices"][1]["memory_budget_bytes"].toInteger(), qint64{3} << 30);
        QCOMPARE(listed["devices"][1]["self_test"]["verdict"], "untested");
    }

    void autoMovesOnToTheNextDevice() {
        SKIP_WITHOUT_DEVICE();
        const std::filesystem::path vendors = m_folder.write("vendors/laptop.icd", m_laptop).parent_path();
        m_folder.write("vendors/pocl.icd", "libpocl.so.2");
        const Variables machine{{"OCL_ICD_VENDORS", vendors}};
        const QJsonArray devices = Program({"devices", "--json"}, machine).json()["devices"].toArray();
        if (devices.size() != 3)
            QSKIP("PoCL is not installed");
        Program grid(m_grid, machine);
        const QString used = grid.json()["device"].toString();
        QVERIFY(!QStringList({"", "Discrete", "Integrated", "reference"}).contains(used));
        for (const std::string name : {"Discrete", "Integrated"})
            VERIFY_CONTAINS(grid.errors(), name + ", did not pass its self-test, so " + used.toStdString() + " runs");
    }

    void eightProcessesShareEmptyCaches() {
        SKIP_WITHOUT_DEVICE();
        std::list<Program> programs;
        for (int i = 0; i < 8; ++i)
            programs.emplace_back(m_grid, withHome(m_folder.path() / "home"));
        for (Program& program : programs) {
            QVERIFY2(program.status() == 0, program.errors().c_str());
            QCOMPARE(program.json()["device"], usualDevice());
        }
    }

    void aHomeThatCannotBeWrittenStillHasItsDevice() {
        SKIP_WITHOUT_DEVICE();
        // Permissions would not stop root, but nobody can make a folder inside a file.
        QCOMPARE(Program(m_grid, withHome(m_grid[1])).json()["device"], usualDevice());
        const QJsonObject listed = Program({"devices", "--json"}, withHome(m_grid[1])).json();
        QCOMPARE(listed["devices"][listed["auto"].toInt()]["self_test"]["verdict"], "passed");
    }

    void aFullHomeStillHasItsDevice() {
        SKIP_WITHOUT_DEVICE();
        const std::string home = m_folder.write("full/mount point", "").parent_path();
        const Words inSmallHome{
            "--map-root-user", "--mount", "sh", "-c", R"(mount -t tmpfs -o size=16k none "$HOME" && exec "$@")", "sh"};
        if (Program(inSmallHome + Words{"echo", "mounted"}, withHome(home), "unshare").output() != "mounted\n")
            QSKIP("this machine does not allow a private mount");
        Program grid(inSmallHome + Words{Program::builtFile().toStdString()} + m_grid, withHome(home), "unshare");
        QVERIFY2(grid.status() == 0, grid.errors().c_str());
        QCOMPARE(grid.json()["device"], usualDevice());
    }

    void withNoRoomAnywhereTheReferenceRuns() {
        SKIP_WITHOUT_DEVICE();
        if (device()->info().platform != "Portable Computing Language")
            QSKIP("only PoCL needs files to compile");
        const Words withTinyFiles{"-c", R"(ulimit -f 1 && exec "$@")", "sh", Program::builtFile().toStdString()};
        Program grid(withTinyFiles + m_grid, withHome(m_folder.path() / "cramped"), "sh");
        QCOMPARE(grid.json()["device"], "reference");
        VERIFY_CONTAINS(grid.errors(), "PoCL needs room for its files");
    }

    void poclKeepsToTheCoresOfTheJob() {
        SKIP_WITHOUT_DEVICE();
        if (device()->info().platform != "Portable Computing Language")
            QSKIP("the device is not PoCL");
        // This process's own limit would be inherited.
        qunsetenv("POCL_MAX_PTHREAD_COUNT");
        qunsetenv("POCL_CPU_MAX_CU_COUNT");
        for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NSLOTS"}) {
            const QJsonObject listed = Program({"devices", "--json"}, {{name, "1"}}).json();
            QCOMPARE(listed["devices"][listed["auto"].toInt()]["compute_units"], 1);
        }
    }
};

SEEDBED_TEST(DeviceChoiceTest)

} // namespace seedbed::test

#include "device_choice_test.moc"
