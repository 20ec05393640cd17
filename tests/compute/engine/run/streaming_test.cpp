#include "compute/analysis/explain/run_explain.h"
#include "compute/base/core/text.h"
#include "compute/base/table/device_table.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/stored_table.h"
#include "compute/engine/scheduling/batching.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/modules/modules_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/compute/engine/run/streaming.h"
#include "tests/support/csv_text.h"

#include <atomic>
#include <numeric>
#include <thread>

using namespace seedbed;
using namespace seedbed::test;

class StreamingTest : public QObject {
    Q_OBJECT

private slots:
    void tablesAreTheSameBytesOnTwoDevicesInLittleMemory() {
        SKIP_WITHOUT_DEVICE();
        const std::vector devices{anotherDevice(), anotherDevice()};
        for (const Job& job : {jobs::grid, jobs::booklet, jobs::fold, jobs::detector}) {
            const Folder folder;
            const Summary summary = runInto(folder.path(), streamedRequest(job), devices);
            QVERIFY(contentsOf(folder.path()) == expectedContents(streamedRequest(job)));
            QVERIFY(summary.devices[0].batches > 0 && summary.devices[1].batches > 0);
            QCOMPARE(summary.devices[0].events + summary.devices[1].events, 12U);
            QVERIFY(summary.peakDeviceBytes <= 64U << 20);
            VERIFY_CONTAINS(toJson(summary), R"("state": "used")");
        }
    }

    void aDeviceOfUnknownSpeedIsTimedAndThenHelps() {
        SKIP_WITHOUT_DEVICE();
        struct Sluggish : DeviceMonitor {
            void beforeLaunch(std::string_view /*kernel*/) override {
                std::this_thread::sleep_for(std::chrono::milliseconds(100));
            }
        };
        DeviceInfo other = device()->info();
        other.name += ", another model";
        RunRequest request = streamedRequest(jobs::grid);
        request.study.setText("run.memory", "12 MiB");
        const Folder folder;
        const Summary summary =
            runInto(folder.path(), request, std::vector{anotherDevice(std::make_shared<Sluggish>()), Device(other)});
        QVERIFY(contentsOf(folder.path()) == expectedContents(request));
        QCOMPARE(summary.devices[1].timeline.at(0).status, BatchStatus::TimingProbe);
        QVERIFY(summary.devices[1].events > 0);
        QCOMPARE(summary.devices[0].events + summary.devices[1].events, 12U);
    }

    void workersRunOnlyAFewBatchesAhead() {
        SKIP_WITHOUT_DEVICE();
        RunRequest request = streamedRequest(jobs::grid);
        request.study.setText("run.memory", "12 MiB");
        std::atomic<std::size_t> started = 0;
        std::vector<std::size_t> firsts;
        std::size_t mostAhead = 0;
        request.afterBatch = [&](Pipeline& pipeline) -> BatchCommit {
            const EventRange events = pipeline.events();
            ++started;
            return [&, events] {
                std::this_thread::sleep_for(std::chrono::milliseconds(events.first == 0 ? 700 : 0)); // a slow disk
                firsts.push_back(events.first);
                mostAhead = std::max(mostAhead, started - firsts.size());
            };
        };
        run(request, device());
        QCOMPARE(firsts.size(), 12U);
        QVERIFY(std::ranges::is_sorted(firsts));
        QVERIFY(mostAhead <= 2 * device()->workerCount() + 1);
    }

    void aFoldOfModulesBuildsNoGrid() {
        RunRequest request = streamedRequest(jobs::fold);
        request.study.setText("fold.table", "modules").setText("fold.by", "[]").setText("fold.values", "sum(hits)");
        const Result result = run(request, nullptr);
        QCOMPARE(msOf(result.summary.timingsMs, "grid"), 0.0);
        QCOMPARE(result.fold->table["sum(hits)"].integer(0), countHits(*request.data, request.events));
    }

    void noEventsGiveEmptyTables() {
        RunRequest request = streamedRequest(jobs::booklet);
        request.events = {5, 5};
        const Folder folder;
        QCOMPARE(runInto(folder.path(), request, {}).events, 0U);
        QCOMPARE(contentsOf(folder.path()).at("seeds.csv"), "");
    }

    void explainStreamsItsReasons() {
        SKIP_WITHOUT_DEVICE();
        RunRequest request = streamedRequest(jobs::booklet);
        request.study.setText("booklet.min_pt", "1.5").setText("run.memory", "12 MiB");
        request.tables = {tables::particles};
        const Result held = runExplain(request, {}, nullptr);
        const Folder folder;
        request.folder = folder.path();
        const Result streamed = runExplain(request, {}, device());
        QVERIFY(streamed.tables.empty() && streamed.summary.devices[0].batches == 12);
        QCOMPARE(readFile(folder.path() / "particles.csv"), toCsv(held.tables.at("particles")));
        const Metrics& truth = streamed.summary.metrics;
        std::uint64_t lost = 0;
        for (const ReasonCount& reason : explanationIn(streamed.summary)->reasons)
            lost += reason.count;
        QVERIFY(lost > 0);
        QCOMPARE(lost, truth["targets"].count() - truth["found"].count());
    }

    void countsPassFourBillion() {
        const Result small = run(streamedRequest(jobs::fold), nullptr);
        constexpr int doublings = 28;
        RunTotals totals = small.totals;
        for (int i = 0; i < doublings; ++i) {
            TotalsSum sum;
            sum.add(totals);
            sum.add(totals);
            totals = sum.value();
        }
        const Table large = finishFold(small.fold->plan, totals.fold).table;
        const Table& original = small.fold->table;
        QVERIFY(large["start"].integer(large.rowCount() - 1) > UINT32_MAX);
        for (std::size_t row = 0; row < original.rowCount(); ++row) {
            for (const char* name : {"count()", "start"})
                QCOMPARE(large[name].toText(row), std::to_string(original[name].integer(row) << doublings));
            QVERIFY(large["sum(z)"].number(row) == std::ldexp(original["sum(z)"].number(row), doublings));
            QCOMPARE(large["quantile(cell, 0.5)"].toText(row), original["quantile(cell, 0.5)"].toText(row));
        }
        Summary summary;
        summary.metrics = {jobs::grid.stages(), totals.counts};
        VERIFY_CONTAINS(toJson(summary),
                        R"("hits": )" + std::to_string(small.summary.metrics["hits"].count() << doublings));

        Dataset huge;
        huge.events.assign(3, {.hitCount = 2'000'000'000});
        QCOMPARE(countHits(huge, {0, 3}), 6'000'000'000U);
    }

    void aLargeTableMovesToDiskAndReadsBack() {
        RunRequest request = streamedRequest(jobs::grid);
        request.study.setText("grid.bins", "32").setText("grid.phi_bins", "32").setText("run.memory", "2 MiB");
        const Table hits = run(request, nullptr).tables.at("hits");
        request.spills = true;
        const Result result = run(request, nullptr);
        QVERIFY(result.tables.contains("events") && !result.tables.contains("hits"));
        const StoredTable& stored = *result.stored.at("hits");
        QCOMPARE(stored.rowCount(), hits.rowCount());
        QVERIFY(hits.rowCount() > 2100);
        for (const std::size_t first : {std::size_t{0}, std::size_t{1000}, std::size_t{1024}, hits.rowCount() - 50})
            QCOMPARE(toCsv(stored.read(first, 50)), toCsv(hits.slice(first, 50)));
        const Folder folder;
        saveResult(result, folder.path(), Overwrite::No);
        QCOMPARE(readFile(folder.path() / "hits.csv"), toCsv(hits));
    }

    void anyResultTableCanBeStored() {
        std::vector<std::string> notes(2048, "007");
        notes[1023] = "two\nlines, \"quoted\"";
        std::vector<std::uint64_t> ids(notes.size());
        std::iota(ids.begin(), ids.end(), UINT64_MAX - ids.size());
        const Table table{{"sum(a, b)", ids}, {"note", Column::text(notes)}, {"x", std::vector(ids.size(), NAN)}};
        const Folder folder;
        const std::string csv = toCsv(table);
        const auto stored = StoredTable::open(folder.write("fold.csv", csv));
        std::filesystem::remove(folder.path() / "fold.csv");
        QCOMPARE(stored->rowCount(), 2048U);
        QCOMPARE(toCsv(stored->read(0, 2048)), csv);
        QCOMPARE(toCsv(stored->read(2048, 0)), toCsv(table.slice(0, 0)));
        QCOMPARE(toCsv(joinRowsAsPrinted(std::vector{stored->read(0, 1024), stored->read(1024, 1024)})), csv);

        QCOMPARE(StoredTable::open(folder.write("empty.csv", ""))->rowCount(), 0U);
        VERIFY_CONTAINS(errorOf([&] { StoredTable::open(folder.write("cut.csv", "a,b\n1,2\n3,")); }),
                        "middle of a row");
        VERIFY_CONTAINS(errorOf([&] { StoredTable::open(folder.write("short.csv", "a,b\n1,2\n3\n"))->read(0, 2); }),
                        "row 2 has 1 values");
    }

    void joinedUploadsEqualTheConcatenation() {
        SKIP_WITHOUT_DEVICE();
        // The last part spans several of a GPU's pinned areas, which are then used again.
        std::vector<std::uint32_t> many(1'700'001);
        std::iota(many.begin(), many.end(), 0);
        const std::vector<Table> parts{
            {{"id", std::vector<std::uint32_t>{1, 2}},
             {"n", Column(std::vector<std::uint32_t>{0, 4}).withMissing({1, 0})}},
            {{"id", Column()}, {"n", Column()}},
            {{"id", std::vector<std::uint64_t>{1ULL << 40}}, {"n", std::vector<std::uint32_t>{9}}},
            {{"id", many}, {"n", many}}};
        for (const Device* posing : {deviceAsCpu(), deviceAsGpu()}) {
            Stream stream(*posing);
            COMPARE_TABLES(download(stream, uploadJoined(stream, parts)), concatenate(parts));
        }
    }

    void devicesAreChosenByList() {
        SKIP_WITHOUT_DEVICE();
        QCOMPARE(chooseDevices("all").front().number, chooseDevice("auto")->number);
        QCOMPARE(chooseDevices("0").size(), 1U);
        VERIFY_CONTAINS(errorOf([] { chooseDevices("0,0"); }), "named twice");
        VERIFY_CONTAINS(errorOf([] { chooseDevices("0,99"); }), "no device '99'");
        VERIFY_CONTAINS(errorOf([] { chooseDevices("0,"); }), "no device ''");
    }
};

SEEDBED_TEST(StreamingTest)
#include "streaming_test.moc"
