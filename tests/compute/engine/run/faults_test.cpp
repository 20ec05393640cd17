#include "compute/base/core/text.h"
#include "compute/engine/results/result_folder.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/modules/modules_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/compute/engine/run/streaming.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

using namespace seedbed;
using namespace seedbed::test;
namespace fs = std::filesystem;

namespace {

/// Refuses the allocations that a rule picks by their number, from 1, and size.
class FailingAllocations : public DeviceMonitor {
public:
    using Rule = std::function<bool(int number, std::size_t bytes)>;

    explicit FailingAllocations(Rule rule) : m_rule(std::move(rule)) {}
    void beforeAllocation(std::size_t bytes) override {
        if (m_rule(++m_count, bytes))
            throw DeviceError(DeviceFault::OutOfMemory, "No room on the test device.");
    }

private:
    Rule m_rule;
    std::atomic<int> m_count = 0;
};

class LostDevice : public DeviceMonitor {
public:
    explicit LostDevice(int launches) : m_launchesLeft(launches) {}
    void beforeLaunch(std::string_view /*kernel*/) override {
        if (--m_launchesLeft < 0)
            throw DeviceError(DeviceFault::Driver, "The test device fell off the bus.");
    }

private:
    std::atomic<int> m_launchesLeft;
};

/// While it lives, no file can grow past a size.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : m_handler(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &m_before);
        std::ignore = std::signal(SIGXFSZ, m_handler);
    }

private:
    sighandler_t m_handler;
    rlimit m_before{};
};

std::size_t entriesIn(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

    const RunRequest m_request = streamedRequest(jobs::grid);
    const FolderContents m_expected = expectedContents(m_request);

    /// Runs in a child process, which is killed once it has written a batch.
    void killInMidRun(const fs::path& folder) const {
        const pid_t child = fork();
        if (child == 0) {
            const auto die = [](std::size_t done, std::size_t /*total*/) { return done > 0 && raise(SIGKILL); };
            runInto(folder, m_request, {}, {.listener = die});
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    }

private slots:
    // It comes first, since it forks and a device's driver has threads.
    void aKilledRunLeavesNothingThatLooksWhole() {
        const Folder parent;
        const fs::path out = parent.path() / "out";
        killInMidRun(out);
        QVERIFY(!fs::exists(out));
        QCOMPARE(entriesIn(parent.path()), 1U);
        runInto(out, m_request, {});
        QCOMPARE(entriesIn(parent.path()), 1U);

        killInMidRun(out);
        FolderContents left = contentsOf(out);
        QCOMPARE(std::erase_if(left, [](const auto& file) { return file.first.starts_with(".partial-"); }), 1U);
        QVERIFY(left == m_expected);
        runInto(out, m_request, {});
        QVERIFY(contentsOf(out) == m_expected);

        const Folder empty;
        killInMidRun(empty.path());
        QVERIFY(!isResultFolder(empty.path()));
        QCOMPARE(errorOf([&] { requireResultFolder(empty.path(), Overwrite::No); }), "");
    }

    void aLiveRunKeepsItsStagingAndTheFirstResultStays() {
        const Folder parent;
        StagedResult slower(parent.path() / "out", Overwrite::No, {});
        runInto(parent.path() / "out", m_request, {});
        QVERIFY(fs::exists(slower.path()));
        VERIFY_CONTAINS(errorOf([&] { slower.commit(m_request.study, "{}"); }), "another run");
        QVERIFY(contentsOf(parent.path() / "out") == m_expected);
    }

    void onlyAResultsOwnFilesAreReplaced() {
        const Folder folder;
        const fs::path mine = folder.write("particles.csv", "mine");
        const fs::path study = folder.write("study.toml", "mine");
        VERIFY_CONTAINS(errorOf([&] { runInto(folder.path(), m_request, {}); }), "study.toml: no result wrote this");
        QCOMPARE(readFile(study), "mine");
        fs::remove(study);
        runInto(folder.path(), m_request, {});
        runInto(folder.path(), m_request, {});
        const StagedResult booklet(folder.path(), Overwrite::Yes, {});
        VERIFY_CONTAINS(errorOf([&] { booklet.requireRoomFor(m_request.study, jobs::booklet.tables()); }),
                        "particles.csv: no result wrote this");

        fs::remove(folder.path() / ".seedbed-files");
        VERIFY_CONTAINS(errorOf([&] { runInto(folder.path(), m_request, {}); }), "no result wrote this");
        QVERIFY(fs::exists(folder.path() / "hits.csv"));
        QCOMPARE(readFile(mine), "mine");
    }

    void theFileOfMovesIsAnInput() {
        const Folder folder;
        runInto(folder.path(), streamedRequest(jobs::detector), {});
        RunRequest request = m_request;
        request.study.setText("misalign.file", (folder.path() / "modules.csv").string());
        VERIFY_CONTAINS(errorOf([&] { runInto(folder.path(), request, {}); }), "would replace this input");
        QVERIFY(fs::exists(folder.path() / "modules.csv"));
    }

    void aReplacementThatFailsMidwayIsUndone() {
        const Folder folder;
        runInto(folder.path(), m_request, {});
        const std::string error = errorOf([&] {
            StagedResult staged(folder.path(), Overwrite::Yes, {});
            fs::create_directory(staged.path().parent_path() / "layers.csv"); // where the old one is to be moved
            staged.commit(m_request.study, "{}");
        });
        VERIFY_CONTAINS(error, "the result cannot be written");
        QVERIFY(contentsOf(folder.path()) == m_expected);
    }

    void aFullDiskFailsClearlyAndKeepsTheEarlierResult() {
        const Folder folder;
        runInto(folder.path(), m_request, {});
        const std::string error = errorOf([&] {
            const FullDisk full(m_expected.at("hits.csv").size() / 2);
            runInto(folder.path(), m_request, {});
        });
        VERIFY_CONTAINS(error, ".csv: cannot be written");
        VERIFY_CONTAINS(error, "free space");
        QVERIFY(contentsOf(folder.path()) == m_expected);
    }

    void aCancelledRunLeavesNothing() {
        const Folder parent;
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](std::size_t done, std::size_t) {
                                    if (done > 0)
                                        stop.request_stop();
                                }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, runInto(parent.path() / "out", m_request, {}, progress));
        QCOMPARE(entriesIn(parent.path()), 0U);
    }

    void theEarliestErrorIsTheOneReported() {
        SKIP_WITHOUT_DEVICE();
        RunRequest request = m_request;
        request.afterBatch = [](Pipeline& pipeline) -> BatchCommit {
            const EventRange events = pipeline.events();
            if (events.end > 3)
                throw InputError(events.first <= 3 ? "The first" : "A later one", "Mend it");
            return {};
        };
        VERIFY_CONTAINS(errorOf([&] { run(request, std::vector{anotherDevice(), anotherDevice()}); }), "The first");
    }

    void aFailedAllocationIsRetried() {
        SKIP_WITHOUT_DEVICE();
        using Rule = FailingAllocations::Rule;
        const std::size_t cellBytes = m_request.data->layout.size() * 128 * 256 * sizeof(std::uint32_t);
        for (const Rule& rule : {Rule([](int number, std::size_t) { return number == 1; }),
                                 Rule([](int number, std::size_t) { return number == 20; }),
                                 Rule([&](int, std::size_t bytes) { return bytes > cellBytes * 3 / 2; })}) {
            const Folder folder;
            const Summary summary = runInto(folder.path(), m_request,
                                            std::vector{anotherDevice(std::make_shared<FailingAllocations>(rule))});
            QVERIFY(contentsOf(folder.path()) == m_expected);
            VERIFY_CONTAINS(joined(summary.warnings), "did not fit");
            QCOMPARE(summary.devices[0].state(), "used");
        }
    }

    void aDeviceWithNoRoomFailsOrIsRetired() {
        SKIP_WITHOUT_DEVICE();
        const Device full = anotherDevice(std::make_shared<FailingAllocations>([](int, std::size_t) { return true; }));
        QCOMPARE(errorOf([&] { run(m_request, &full); }), "No room on the test device.");
        const Folder folder;
        const Summary summary = runInto(folder.path(), m_request, std::vector{full, anotherDevice()});
        QVERIFY(contentsOf(folder.path()) == m_expected);
        QCOMPARE(summary.devices[1].events, 12U);
    }

    void aLostDeviceIsRetired() {
        SKIP_WITHOUT_DEVICE();
        const Folder folder;
        const Summary summary = runInto(folder.path(), m_request,
                                        std::vector{anotherDevice(std::make_shared<LostDevice>(3)), anotherDevice()});
        QVERIFY(contentsOf(folder.path()) == m_expected);
        QCOMPARE(summary.devices[0].state(), "retired");
        QCOMPARE(summary.devices[0].events + summary.devices[1].events, 12U);
        VERIFY_CONTAINS(joined(summary.warnings), "was retired, and the others did its work. The test device fell");

        const std::vector alone{anotherDevice(std::make_shared<LostDevice>(3))};
        QCOMPARE(errorOf([&] { runInto(folder.path(), m_request, alone); }), "The test device fell off the bus.");
        QVERIFY(contentsOf(folder.path()) == m_expected);
    }
};

SEEDBED_TEST(FaultsTest)
#include "faults_test.moc"
