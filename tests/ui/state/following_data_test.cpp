#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/settings.h"
#include "compute/stages/truth/truth_metrics.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/ticks.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/studies/command_text.h"

#include <QApplication>

#include <fmt/core.h>

#include <cmath>

namespace seedbed::test {

/// What the window says of the settings and figures that depend on the data.
class FollowingDataTest : public QObject {
    Q_OBJECT

    /// TrackML files of 40 tracks of 1.5 GeV in 3 T. The particles file states their momenta times `scale`.
    static ui::WindowOptions bentTracks(const Folder& folder, double scale = 1) {
        std::string hits = "hit_id,x,y,z,volume_id,layer_id,module_id\n", truth = "hit_id,particle_id\n";
        std::string particles = "particle_id,vx,vy,vz,px,py,pz,q\n";
        const double pt = 1.5, radius = pt / (0.299792458e-3 * 3);
        for (int track = 1, id = 1; track <= 40; ++track) {
            const double phi = 0.15 * track, cotTheta = 0.05 * (track - 20);
            particles += fmt::format("{},0,0,0,{},{},{},1\n", track, scale * pt * std::cos(phi),
                                     scale * pt * std::sin(phi), scale * pt * cotTheta);
            for (int layer = 1; layer <= 4; ++layer, ++id) {
                const double r = 40 * layer, turn = std::asin(r / (2 * radius));
                hits += fmt::format("{},{},{},{},8,{},1\n", id, r * std::cos(phi - turn), r * std::sin(phi - turn),
                                    2 * radius * turn * cotTheta, 2 * layer);
                truth += fmt::format("{},{}\n", id, track);
            }
        }
        folder.write("data/event000000001-hits.csv", hits);
        folder.write("data/event000000001-truth.csv", truth);
        folder.write("data/event000000001-particles.csv", particles);
        return {.study = Study().setText("input.paths", (folder.path() / "data").string()), .device = "reference"};
    }

    static void showBooklet(Driver& window) {
        window.showPage(jobs::booklet);
        window.settle();
    }

private slots:
    void anotherPresetIsAnEditAndBringsBackTheOffer() {
        const Folder folder;
        Driver window(bentTracks(folder));
        window.press(Qt::CTRL | Qt::Key_S);
        window.choosePath(folder.path() / "study.toml");
        QVERIFY(!window.isWindowModified() && !window.find<QWidget>("presetOffer").isVisible());
        window.choose("preset", "LHCb VELO");
        QVERIFY(window.isWindowModified());
        QVERIFY(window.find<QWidget>("presetOffer").isVisible());
        window.click("presetOffer");
        QVERIFY(!window.isWindowModified() && !window.find<QWidget>("presetOffer").isVisible());
    }

    void theMeasuredFieldIsNamed() {
        const Folder folder;
        Driver window(bentTracks(folder));
        showBooklet(window);
        VERIFY_CONTAINS(window.find<QWidget>("booklet.field").toolTip().toStdString(), "for this data is 3");
        VERIFY_CONTAINS(window.textOf("truthNote"), "trackml, which fits the data");
        VERIFY_CONTAINS(window.textOf("truthNote"), "3 T, as the true tracks bend");
        window.bench().document().setText("booklet.field", "3");
        window.settle();
        VERIFY_CONTAINS(window.textOf("truthNote"), "3 T, as set");
    }

    void aWrongUnitIsExplainedAtItsField() {
        const Folder folder;
        Driver window(bentTracks(folder, 1000));
        showBooklet(window);
        window.click("showField");
        VERIFY_CONTAINS(window.problemOf("input.momentum_unit"), "The units seem wrong");
    }

    void theCommandKeepsWhatOverrulesACheck() {
        Study study = smallExample().setText("input.unit", "mm").setText("booklet.field", "2");
        study.setValue("grid.bins", Study().value("grid.bins"));
        const std::string command = ui::commandFor(jobs::booklet, study, std::nullopt);
        VERIFY_CONTAINS(command, "input.unit=mm");
        VERIFY_CONTAINS(command, "booklet.field=2");
        QVERIFY(command.find("grid.bins") == std::string::npos);
    }

    void aFoldKeepsTheDigitsOfAWideColumn() {
        const Folder folder;
        const auto file = folder.write("hits.csv", "x,y,z,layer,t\n30,1,5,1,1700000000.25\n70,2,10,2,1700000010.5\n"
                                                   "110,3,15,3,1700000050.75\n");
        Study study = Study().setText("input.paths", file.string()).setText("fold.by", "[]");
        Driver window({.study = study.setText("fold.values", "min(t), mean(t), std(t)"), .device = "reference"});
        window.showPage(jobs::fold);
        window.settle();
        const std::vector<ui::Headline>& figures = window.find<ui::HeadlineRow>().headlines();
        QCOMPARE(figures.at(1).value, "1700000000.25");
        QCOMPARE(figures.at(2).value, "1700000020.5");
        QCOMPARE(figures.at(3).value.left(5), "26.69");
    }

    void ticksHaveTheDigitsThatTellThemApart() {
        QVERIFY(ui::ticksOf({}, {1700000000, 1700000050}, 5).labels.contains("1700000020"));
        QVERIFY(ui::ticksOf({}, {0, 5e6}, 5).labels.contains("2·10⁶"));
    }

    void aChangedRangeIsAChange() {
        const TruthCounts before{.targets = 8, .found = 1, .trueSeeds = 1, .unknownSeeds = 20};
        TruthCounts after = before;
        after.surelyLost = 4;
        const auto changeTo = [&](const TruthCounts& now) {
            const auto efficiency = [](const TruthCounts& counts) {
                return Metrics({stages::truth}, byName(counts))["efficiency"];
            };
            const Comparison comparison{.metrics = {{efficiency(before), efficiency(now)}}};
            return ui::withChanges({{.metric = "efficiency"}}, &comparison).front().change;
        };
        QCOMPARE(changeTo(after), "against 12.5–100.0%");
        QCOMPARE(changeTo(before), "same");
    }
};

SEEDBED_TEST_IN(FollowingDataTest, QApplication)

} // namespace seedbed::test

#include "following_data_test.moc"
