// What follows a description: the settings, the tracker, sweeps and tunes.
#include "compute/analysis/sweep/table.h"
#include "compute/analysis/sweep/varied.h"
#include "compute/analysis/tune/tune.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/run.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/loading/load.h"
#include "compute/input/simulate/description.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/tracks/tracker_model.h"
#include "tests/support/test.h"

using namespace seedbed;

class DesignSweepTest : public QObject {
    Q_OBJECT

    static Study suited(const Study& study) { return suitedTo(study, {.format = exampleOf(study).value()}); }

    /// None of it lies where the usual cuts look for seeds.
    static Study farBarrel(const char* example = "example:silicon") {
        Description description = descriptionOf({});
        description.field = -3;
        description.particles.count = 150;
        description.particles.etaLow = -(description.particles.etaHigh = 1);
        description.particles.ptLow = 1;
        description.layers = {{Axis::Z, 50, -900, 900, 0.05}};
        for (const double r : {210, 360, 510, 660, 810, 960})
            description.layers.push_back({Axis::Z, r, -1500, 1500, 0.01, Resolution{0.02, 0.4}});
        return suited(
            withDescription(Study().setText("input.paths", example).setText("example.events", "1"), description));
    }

private slots:
    void theExamplesKeepTheUsualCuts() {
        const Study silicon = suited(Study().setText("input.paths", "example:silicon"));
        QVERIFY(!differIn({stages::seeding}, silicon, {}) &&
                silicon.value("tracks.passes") == Study().value("tracks.passes"));
        QVERIFY(suited(Study().setText("input.paths", "example:tpc"))[settings::bookletMethod] == Method::Links);
    }

    void aNewDetectorNeedsNoOtherSettings() {
        for (const char* example : {"example:silicon", "example:tpc"}) {
            const Study study = farBarrel(example);
            const auto data = loadDataset(study);
            QCOMPARE(study[settings::field], -3.0);
            const TrackerModel model = modelTracker(study, *data);
            QCOMPARE(model.layers.size(), 7U);
            QCOMPARE(model.layers.front().sigmaAlong, 0.4F);
            QCOMPARE(model.layers.front().material, 0.01F);
            QCOMPARE(model.layers.back().material, 0.05F);
            const Summary summary = run({jobs::tracks, study, data, {0, 1}}, nullptr).summary;
            QCOMPARE(summary.warnings, std::vector<std::string>());
            QVERIFY(summary.metrics["track_efficiency"].value() >= 0.98);
            QVERIFY(summary.metrics["track_fake_rate"].value() <= 0.01);
        }
    }

    void aPresetOfCutsLeavesTheDetectorToTheDescription() {
        Study study = farBarrel("example:tpc").setText("example.mass", "0.5");
        applyPreset(study, "itk");
        QCOMPARE(suited(study)[settings::particleMass], 0.5);
        QCOMPARE(suited(study)[settings::energyLoss], 0.0);
        QVERIFY(suited(study).value("tracks.passes") == farBarrel().value("tracks.passes"));
    }

    void aSensorThatIsOffCountsAsALayerWithoutHits() {
        const Study usual = farBarrel(), described = suited(Study(usual).setText("example.layers.3.efficiency", "0"));
        Study off = usual;
        setVaried(off, "input.sensors", parseValue("input.sensors", "{volume_id = 2, layer_id = 2, efficiency = 0}"));
        QVERIFY(off.suggested() == described.suggested() && off.suggested() != usual.suggested());
        const auto idealOf = [](const Study& study) {
            const Job job = findJob("detector");
            return run({job, study, loadDataset(study), {0, 1}, job.tablesNamed({{"resolutions"}})}, nullptr)
                .tables.at("resolutions");
        };
        COMPARE_TABLES(idealOf(off), idealOf(described));
        QVERIFY(firstDifference(idealOf(off), idealOf(usual)));
    }

    void aSweepSimulatesEachPointAndFollowsIt() {
        const Study study = farBarrel();
        const std::vector axes{parseAxis("example.field", "-3,1.5"),
                               parseAxis("example.layers.1.material", "0.05,0.2")};
        const Sweep sweep = runSweep({.study = study,
                                      .plan = planCombinations(axes),
                                      .data = loadDataset(study),
                                      .events = {0, 1},
                                      .verify = true,
                                      .of = &products::tracks},
                                     test::device());
        const Table table = sweepTable(sweep);
        COMPARE_TABLES(Table({{"d0", startTable(sweep)["d0_resolution"]}}),
                       Table({{"d0", table["d0_resolution"].slice(0, 1)}}));
        QCOMPARE(startTable(sweep)["example.layers.1.material"].number(0), 0.05);
        for (const SweepPoint& point : sweep.points)
            QCOMPARE(point.swept.problem + point.swept.caution + point.swept.difference, "");
        // Half the field doubles σ(pT) / pT. The pipe decides d0, and four times its material about doubles that.
        const auto ratio = [&](const char* key, std::size_t row) {
            return table[key].number(row) / table[key].number(0);
        };
        QVERIFY2(std::abs(ratio("pt_resolution", 2) - 2) < 0.4, table["pt_resolution"].toText(2).c_str());
        QVERIFY2(ratio("d0_resolution", 1) > 1.1 && ratio("d0_resolution", 1) < 2.2,
                 table["d0_resolution"].toText(1).c_str());
        VERIFY_CONTAINS(test::errorOf([] { parseAxis("example.layers.1.radius", "1,2"); }), "A layer has no value");
    }

    void aTuneFindsTheLongestLeverArm() {
        Study study = farBarrel();
        study = suited(study.setText("example.pt", "100, 100").setText("example.particles", "100"));
        const Tune tune =
            runTune({.sample = {.study = study, .data = loadDataset(study), .events = {0, 1}, .of = &products::tracks},
                     .goal = {"pt_resolution", false},
                     .varied = {{"example.layers.7.r", "810,850,1200"}},
                     .trials = 3,
                     .holdsOut = false},
                    nullptr);
        QCOMPARE(descriptionOf(tune.studyAt(tune.winner.value())).layers.back().position, 1200.0);
    }
};

SEEDBED_TEST(DesignSweepTest)
#include "design_sweep_test.moc"
