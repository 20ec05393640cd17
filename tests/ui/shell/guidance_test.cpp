// The ways in which the window explains itself.
#include "compute/analysis/sweep/axis.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/pages/tracks/event_tab.h"
#include "ui/shell/result_tab.h"
#include "ui/shell/setting_finder.h"
#include "ui/state/setting_words.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QStatusBar>
#include <QtTest/qtestkeyboard.h>

#include <cmath>
#include <set>

namespace seedbed::test {

class GuidanceTest : public QObject {
    Q_OBJECT

    static ui::WindowOptions quickly() {
        return {.study = smallExample().setText("example.particles", "60"), .device = "reference"};
    }

private slots:
    void threeThingsAreOfferedUntilTheStripIsClosed() {
        const Folder profile;
        {
            Driver window(quickly(), profile.path().c_str());
            QCOMPARE(window.tabs().tabText(1), "Booklet: find seeds");
            window.click("tryCut");
            QVERIFY(window.find<QWidget>("booklet.min_pt").hasFocus());
            window.click("tryLosses");
            QVERIFY(window.find<QWidget>("reasons").isVisible());
            window.click("tryData");
            window.choosePath(profile.write("events/hits.csv", "x,y,z\n30,0,1\n").parent_path());
            window.settle();
            QCOMPARE(window.textOf("inputName"), "events");
            QVERIFY(!window.find<QWidget>("welcome").isVisible());
        }
        Driver(quickly(), profile.path().c_str()).click("close:welcome");
        QCOMPARE(Driver(quickly(), profile.path().c_str()).textOf("welcome"), "");
    }

    void theSearchBoxLeadsToAnySetting() {
        Driver window(quickly());
        const auto leadsTo = [&](const QString& words, const QString& key) {
            window.press(Qt::CTRL | Qt::Key_L);
            QTest::keyClicks(window.focusWidget(), words);
            QTest::keyClick(window.finder().findChild<QCompleter*>()->popup(), Qt::Key_Return);
            window.settle();
            const QWidget& field = window.find<QWidget>(key);
            return field.isAncestorOf(window.focusWidget()) && !field.visibleRegion().isEmpty();
        };
        QVERIFY(leadsTo("largest chi2", "tracks.max_chi2"));
        QVERIFY(leadsTo("tracks.tails", "tracks.tails")); // folded away
        QVERIFY(leadsTo("module tilt", "misalign.tilt")); // in a panel
        QCOMPARE(window.statusBar()->currentMessage(), "");
        QVERIFY(leadsTo("row gap", "booklet.row_gap")); // of the other method
        VERIFY_CONTAINS(window.statusBar()->currentMessage().toStdString(), "no effect");
    }

    void targetsComeFirstAndThreadsLast() {
        Driver window(quickly());
        window.showPage(jobs::booklet);
        window.settle();
        const auto top = [&](const char* key) { return window.find<QWidget>(key).y(); };
        QVERIFY(top("truth.min_pt") < top("booklet.min_pt") &&
                top("booklet.seeds_per_middle") < top("booklet.threads"));
    }

    void aFieldSaysWhatThePassesMakeOfIt() {
        Driver window(quickly());
        window.showPage(jobs::tracks);
        window.bench().document().setText("tracks.passes", R"([{min_pt = "x0.5"}, {min_pt = 2}])");
        window.bench().document().setText("booklet.min_pt", "0.8");
        window.settle();
        const auto isOffered = [&](const char* key) {
            return window.currentPage()->findChild<QWidget*>(key)->isVisible();
        };
        QCOMPARE(window.textOf("remark:tracks.passes"), "Least pT: 0.4 to 2 GeV");
        QVERIFY(!isOffered("booklet.min_pt") && isOffered("booklet.impact_max"));
        window.bench().document().setText("tracks.passes", R"([{min_pt = "x0.5"}, {}])");
        QTRY_COMPARE(window.textOf("remark:booklet.min_pt"), "in the passes: 0.4 to 0.8 GeV");
        QVERIFY(isOffered("booklet.min_pt"));
        window.trigger("Sweep and tune…");
        QCOMPARE(window.find<QComboBox>("of").currentText(), "tracks");
    }

    void bookletSaysWhatThePassesMakeOfAFieldAndNamesNoKey() {
        Driver window(quickly());
        window.bench().document().setText("tracks.passes", R"([{min_pt = "x0.5"}, {min_pt = 2}])");
        window.bench().document().setText("tracks.hits_per_layer", "2");
        window.showPage(jobs::booklet);
        window.settle();
        QCOMPARE(window.textOf("remark:booklet.min_pt"), "in Tracks' passes: 0.25 to 2 GeV");
        QCOMPARE(window.textOf("remark:booklet.impact_max"), "");
        VERIFY_CONTAINS(window.textOf("truthNote"), "with your own Most hits in a layer");
        window.type("booklet.min_pt", "0.8");
        QTRY_COMPARE(window.textOf("remark:booklet.min_pt"), "in Tracks' passes: 0.4 to 2 GeV");
        window.bench().document().setText("booklet.cot_theta_max", "3.6268604"); // sinh 2
        window.bench().document().setText("tracks.passes", "{min_pt = 1}, {min_pt = 2, cot_theta_max = 10.017875}");
        QTRY_COMPARE(window.textOf("remark:booklet.cot_theta_max"), "in Tracks' passes: 2 to 3");
        QCOMPARE(window.textOf("remark:booklet.min_pt"), "");
    }

    void cotThetaIsTypedAsEta() {
        Driver window(quickly());
        const QString key = "booklet.cot_theta_max";
        window.bench().document().setText(key.toStdString(), "27.29");
        QCOMPARE(window.find<QWidget>(key).findChild<QLineEdit*>()->text(), "4");
        window.type(key, "2.5");
        QCOMPARE(window.bench().study()[settings::cotThetaMax], 6.050204);
        window.type(key, "3");
        QVERIFY(window.bench().document().isDefault(settings::cotThetaMax));
        window.type(key, "-1");
        VERIFY_CONTAINS(window.problemOf(key), "from 0 to 14");
    }

    void noTwoKeysOfASweepShareALabel() {
        std::set<QString> labels;
        for (const SettingInfo* setting : allSettings())
            if (canBeSwept(*setting) && !setting->isFamily())
                QVERIFY2(labels.insert(ui::labelOfKey(setting->key)).second, setting->key.data());
        QCOMPARE(ui::labelOfKey("tracks.passes.2.min_pt.factor"), "Pass 2: Least pT, as a factor");
        QCOMPARE(ui::labelOfKey("example.layers.1-4.r"), "Layer 1-4: Radius");
    }

    void aProblemNamesOtherFieldsByTheirLabels() {
        const Problem problem{"truth.max_pt", "Lower truth.min_pt or booklet.min_pt. See out/truth.min_pt, truth.csv."};
        QCOMPARE(ui::messageOf(problem), "Lower “Target pT from” or “Least pT”. See out/truth.min_pt, truth.csv.");
    }

    void goEndsOnPlotsOfAllEvents() {
        Driver window(quickly());
        window.showPage(jobs::tracks);
        window.settle();
        window.goAndWait();
        waitUntil([&] { return !window.resultTab().isBusy(); });
        QTRY_VERIFY(window.find<ui::Plot>("plot:Efficiency against η").isVisible());
        VERIFY_CONTAINS(window.find<QLabel>("resultJudging").text().toStdString(), "Targets: charged, pT ≥ 1 GeV");
        QVERIFY(!window.find<QWidget>("summary").isVisible());
        double tracks = 0;
        for (const ui::Datum& bar : window.find<ui::Plot>("plot:Tracks against η").content().series.at(0).data)
            tracks += bar.y;
        QCOMPARE(tracks, window.bench().runner().result()->summary.metrics["tracks"].value());
    }

    void aSlowPageShowsAWedgeFirstAndNoRatesOfIt() {
        ui::WindowOptions options = quickly();
        options.slowPreviewMs = 0;
        Driver window(options);
        window.showPage(jobs::tracks);
        window.settle();
        const auto drawn = [&] { return window.find<ui::EventTab>().display().drawing().styles.groupOfTrack.size(); };
        const auto figures = [&] { return window.find<ui::HeadlineRow>("figures").headlines(); };
        const std::vector<ui::Headline> before = figures();
        std::vector<std::size_t> inParts;
        connect(window.currentPage(), &ui::Page::presentedPart, this, [&] {
            inParts.push_back(drawn());
            VERIFY_CONTAINS(window.textOf("badge"), "Partial");
            QVERIFY(window.currentPage()->isStale() && figures() == before);
        });
        window.bench().document().setText("tracks.max_chi2", "3");
        window.settle();
        QCOMPARE(inParts.size(), 1U);
        QVERIFY(inParts[0] < drawn() / 2);
        QVERIFY(!window.currentPage()->isStale() && figures() != before);
        QCOMPARE(window.textOf("badge"), "");

        window.bench().document().setText("truth.min_pt", "2"); // no track is followed again
        window.settle();
        QCOMPARE(inParts.size(), 1U);
    }

    void removingAScenarioCanBeUndone() {
        Driver window(quickly());
        ui::ScenarioList& list = window.bench().scenarios();
        for (const char* bins : {"4", "5"})
            list.add({bins, {Study(window.bench().study()).setText("grid.bins", bins)}});
        const std::vector<Scenario> both = list.scenarios();
        list.remove(0);
        window.trigger("Undo removing “4”");
        QVERIFY(list.scenarios() == both);
        window.trigger("Redo removing “4”");
        QVERIFY(list.scenarios() == std::vector{both[1]});
    }

    void whatOnlyFollowsAnEditIsNotCounted() {
        Driver window(quickly());
        window.showPage(jobs::booklet);
        window.settle();
        window.click("pin");
        const Study pinned = window.bench().study();
        window.bench().document().setText("example.field", "3");
        window.settle();
        QVERIFY(differingKeys(pinned, window.bench().study()).size() > 1);
        VERIFY_CONTAINS(window.find<QWidget>("reference").toolTip().toStdString(), "1 setting differs");
    }
};

SEEDBED_TEST_IN(GuidanceTest, QApplication)

} // namespace seedbed::test

#include "guidance_test.moc"
