#include "compute/analysis/sweep/fastest_grid.h"
#include "compute/analysis/sweep/report.h"
#include "compute/analysis/sweep/table.h"
#include "compute/base/core/files.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/run.h"
#include "compute/engine/scheduling/batching.h"
#include "compute/input/loading/load.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/support/test.h"

using namespace seedbed;

class SweepTest : public QObject {
    Q_OBJECT

    using Varied = std::vector<std::pair<const char*, const char*>>;

    Study m_study = Study()
                        .setText("input.paths", "example:silicon")
                        .setText("example.events", "4")
                        .setText("example.particles", "150");
    std::shared_ptr<const Dataset> m_data = loadDataset(m_study);

    SweepRequest requestFor(const Varied& varied) const {
        std::vector<SweepAxis> axes;
        for (const auto& [key, text] : varied)
            axes.push_back(parseAxis(key, text));
        return {m_study, planCombinations(axes), m_data, {0, 4}};
    }

    static Result runAlone(const Study& study, EventRange events) {
        return run({products::seeds.job, study, loadDataset(study), events, {tables::particles}}, nullptr);
    }

    /// Without those that only a summary has.
    static std::vector<Measurement> compared(const Metrics& metrics) {
        std::vector<Measurement> all = metrics.all();
        std::erase_if(all, [](const Measurement& measured) { return measured.metric->shown == Shown::InSummary; });
        return all;
    }

    static void compareWithSeparateRuns(const SweepRequest& request, const Device* device = test::device()) {
        const Sweep sweep = runSweep(request, device);
        QVERIFY(sweep.complete);
        for (std::size_t i = 0; i < sweep.points.size(); ++i) {
            const Study study = request.plan.studyAt(i, request.study);
            const Result alone = runAlone(study, request.events);
            QCOMPARE(sweep.points[i].swept.problem, "");
            const Score score = sweep.points[i].swept.score.value();
            QVERIFY2(compared(score.metrics) == compared(alone.summary.metrics), request.plan.describe(i).c_str());
            QVERIFY(score.metrics["seeds"].count() > 0 && score.ms > 0);
        }
    }

private slots:
    void eachPointEqualsASeparateRun() {
        compareWithSeparateRuns(requestFor({{"truth.min_pt", "0.6,1"},
                                            {"booklet.min_pt", "0.4:0.8:3"},
                                            {"misalign.shift", "[0,0,0],[0.5,0.5,0]"},
                                            {"grid.bins", "5,32"}}));
        compareWithSeparateRuns(requestFor({{"input.where", "z > 0, r < 150"}, {"booklet.first_row", "auto,6"}}));
    }

    void aGpusPipelinesWorkSideBySide() {
        SKIP_WITHOUT_DEVICE();
        SweepRequest request = requestFor({{"booklet.min_pt", "0.4:0.8:13"}, {"grid.phi_bins", "32,64,128"}});
        request.events = {1, 2};
        compareWithSeparateRuns(request, test::deviceAsGpu());
    }

    void variesTheInputAndTheDeviceToo() {
        compareWithSeparateRuns(
            requestFor({{"booklet.impact_max", "1,3"}, {"example.particles", "80,150"}, {"run.max_groups", "auto,7"}}));
    }

    void addsUpEventsThatNeedSeveralBatches() {
        SweepRequest request = requestFor({{"grid.phi_bins", "128,4096"}, {"booklet.impact_max", "1:3:9"}});
        request.study.setText("run.memory", "64 MiB");
        QVERIFY(firstBatch(products::seeds.job, request.plan.studyAt(17, request.study), *m_data, {0, 4}, std::nullopt)
                    .size() < 4);
        compareWithSeparateRuns(request);
    }

    void invalidPointsSayWhyAndTheOthersRun() {
        const Sweep sweep =
            runSweep(requestFor({{"booklet.delta_r_min", "-1,20,150"}, {"example.events", "4,2"}}), test::device());
        QCOMPARE(sweep.scoredCount(), 1U);
        const Table table = sweepTable(sweep);
        VERIFY_CONTAINS(table["problem"].toText(0), "booklet.delta_r_min: -1 is out of range");
        QCOMPARE(table["problem"].toText(2), "");
        VERIFY_CONTAINS(table["problem"].toText(3), "This input has 2 events");
        VERIFY_CONTAINS(table["problem"].toText(4), "is above booklet.delta_r_max");
        QVERIFY(table["seeds"].isMissing(0) && table["seeds"].integer(2) > 0);
        VERIFY_CONTAINS(sweepWarnings(sweep).at(0), "booklet.delta_r_min = -1, example.events = 4 did not run");
    }

    void aPointWhoseInputIsInvalidSaysWhy() {
        const auto problemAt = [&](const char* key, const char* value) {
            return runSweep(requestFor({{key, value}}), test::device()).points.at(0).swept.problem;
        };
        VERIFY_CONTAINS(problemAt("example.events", "0"), "example.events: 0 is out of range");
        VERIFY_CONTAINS(problemAt("input.paths", "example:gas"), "There is no example:gas");
    }

    void aStudyThatCannotRunHasNoFastestGrid() {
        const Study study = Study(m_study).setText("booklet.delta_r_min", "-1");
        VERIFY_CONTAINS(test::errorOf([&] { findFastestGrid(study, m_data, {0, 1}, nullptr); }),
                        "booklet.delta_r_min: -1 is out of range");
    }

    void heldOutEventsScoreOnlyTheBest() {
        SweepRequest request = requestFor({{"booklet.impact_max", "0.5,3,30"}, {"booklet.seeds_per_middle", "1,9"}});
        request.holdout = {1, 3};
        request.verify = true;
        const Sweep sweep = runSweep(request, test::device());
        QVERIFY(!sweep.bestPoints().empty() && sweep.bestPoints().size() < sweep.points.size());
        QVERIFY(!findDifference(sweep));
        for (std::size_t i = 0; i < sweep.points.size(); ++i) {
            const Study study = request.plan.studyAt(i, m_study);
            Counts swept = runAlone(study, {0, 1}).totals.counts;
            addCounts(swept, runAlone(study, {3, 4}).totals.counts);
            const SweepPoint& point = sweep.points[i];
            QVERIFY(compared(point.swept.score.value().metrics) == compared({products::seeds.job.stages(), swept}));
            QCOMPARE(point.heldOut.tried(), point.best);
            QVERIFY(!point.best ||
                    compared(point.heldOut.score.value().metrics) == compared(runAlone(study, {1, 3}).summary.metrics));
        }
        QVERIFY(compared(sweep.base.heldOut.score.value().metrics) ==
                compared(runAlone(m_study, {1, 3}).summary.metrics));
        request.holdout = {0, 4};
        VERIFY_CONTAINS(test::errorOf([&] { runSweep(request, nullptr); }), "none is left to sweep");
    }

    void saysWhenTheStartBeatsEveryPoint() {
        // Blurred hits lose tracks, whose places chance triplets take.
        SweepRequest request = requestFor({{"input.smear", "[0.5,2]"}});
        const Sweep sweep = runSweep(request, nullptr);
        const Metrics start = sweep.base.swept.score.value().metrics,
                      point = sweep.points[0].swept.score.value().metrics;
        QVERIFY(point["found"].count() < start["found"].count() &&
                point["fake_rate"].count() > start["fake_rate"].count());
        QCOMPARE(sweepTable(sweep)["best"].integer(0), 0U);
        QCOMPARE(sweepTable(sweep)["fakes_per_target"].number(0),
                 1.0 * point["fake_rate"].count() / point["targets"].count());
        VERIFY_CONTAINS(toText(sweep), "the start beats every point");
    }

    void needsHitsAndHoldsOutOnlyWithTruth() {
        SweepRequest request = requestFor({{"booklet.min_pt", "0.5,1"}});
        request.holdout = {3, 4};
        Dataset unlabelled = *m_data;
        for (EventEntry& event : unlabelled.events)
            event.hasTruth = false;
        request.data = std::make_shared<Dataset>(unlabelled);
        VERIFY_CONTAINS(test::errorOf([&] { requireSweepable(request); }), "The input has no truth");
        request.data = std::make_shared<Dataset>();
        VERIFY_CONTAINS(test::errorOf([&] { requireSweepable(request); }), "a geometry without hits");
    }

    void aCancelledSweepKeepsItsPoints() {
        std::stop_source source;
        const Progress progress{source.get_token(), [&](std::size_t done, std::size_t total) {
                                    QCOMPARE(total, 9U);
                                    if (done == 3)
                                        source.request_stop();
                                }};
        const Sweep sweep = runSweep(requestFor({{"booklet.min_pt", "0.4:1.2:9"}}), test::device(), progress);
        QVERIFY(!sweep.complete && !sweep.bestPoints().empty());
        QCOMPARE(sweepTable(sweep).rowCount(), 3U);
        VERIFY_CONTAINS(sweepWarnings(sweep).back(), "stopped after 3 of 9 points");
    }

    void savesOverAnotherResult() {
        const test::Folder folder;
        saveResult(runAlone(m_study, {0, 1}), folder.path(), Overwrite::No);
        saveSweep(runSweep(requestFor({{"booklet.min_pt", "0.5,1"}}), nullptr), folder.path(), Overwrite::Yes);
        QVERIFY(!exists(folder.path() / "particles.csv"));
        QVERIFY(readFile(folder.path() / "sweep.csv").starts_with("booklet.min_pt,hits,pairs,triplets,seeds,targets,"));
        saveResult(runAlone(m_study, {0, 1}), folder.path(), Overwrite::Yes);
        QVERIFY(!exists(folder.path() / "sweep.csv"));
    }

    void theFastestGridFindsTheSameSeeds() {
        const Study study = Study(m_study).setText("booklet.min_pt", "0.7");
        const FastestGrid fastest = findFastestGrid(study, m_data, {0, 1}, test::device());
        QVERIFY(fastest.ms > 0 && fastest.ms <= fastest.formerMs);
        for (const std::string& key : differingKeys(study, fastest.study))
            QVERIFY(key == "grid.bins" || key == "grid.phi_bins");
        QCOMPARE(fastest.sweep.bestPoints().size(), 1U);
        for (const SweepPoint& point : fastest.sweep.points) {
            QVERIFY(compared(point.swept.score.value().metrics) ==
                    compared(fastest.sweep.base.swept.score.value().metrics));
            QVERIFY(point.swept.score.value().ms >= fastest.ms);
        }
    }
};

SEEDBED_TEST(SweepTest)
#include "sweep_test.moc"
