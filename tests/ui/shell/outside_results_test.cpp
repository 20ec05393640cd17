#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/fit/fit_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/page.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QTabWidget>
#include <QTableView>

namespace seedbed::test {

class OutsideResultsTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    /// Those rows of the window's own table, for the first event, whose `kept` column is even.
    std::filesystem::path halfOfOwn(Driver& window, TableId id, const std::vector<std::string>& names,
                                    const char* kept) {
        const std::unique_ptr<Pipeline> pipeline = Pipeline::create(device());
        pipeline->select(window.bench().source().data(), {0, 1}, window.bench().study());
        const Table table = pipeline->table(id);
        std::string text = joined(names, ",") + '\n';
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            if (table[kept].integer(row) % 2 == 0)
                text +=
                    joined(mapped(names, [&](const std::string& name) { return table[name].toText(row); }), ",") + '\n';
        return m_folder.write("theirs.csv", text);
    }

    static bool says(const Driver& window, const QString& words) {
        return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(words);
        });
    }

    static void useTheirSettings(Driver& window) {
        window.bench().document().replace(window.bench().scenarios().pins().at(0).input.study);
        window.settle();
    }

    static void showEachTab(Driver& window, const QString& name) {
        auto& tabs = window.find<QTabWidget>(name);
        for (int i = 0; i < tabs.count(); ++i) {
            tabs.setCurrentIndex(i);
            window.settle();
            QVERIFY(!window.currentPage()->isStale());
            if (tabs.tabText(i) != "Losses")
                continue;
            QVERIFY(says(window, "Only the program that wrote "));
            const auto& lost = *tabs.currentWidget()->findChild<ui::TableView*>("lostParticles");
            QVERIFY(lost.table().rowCount() > 5);
            QCOMPARE(tabs.currentWidget()->findChild<QListWidget*>("reasons")->item(0)->text(),
                     QString("Not known: %1").arg(lost.table().rowCount()));
            lost.view()->selectRow(0);
            window.settle();
            QVERIFY(says(window, "Only the program that wrote "));
        }
    }

private slots:
    void droppedTracksStandBesideOurs() {
        Driver window;
        const auto file = halfOfOwn(window, tables::trackHits, {"event", "track", "hit_id"}, "track");
        window.bench().source().showEvent(1);
        window.drop(file);
        window.settle();
        QVERIFY(window.currentPage()->job() == jobs::tracks);
        QCOMPARE(window.bench().source().shownEvent(), 0U);
        VERIFY_CONTAINS(window.textOf("compareNote"), "theirs.csv on example:silicon");
        QVERIFY(!hasOutsideTracks(window.bench().study()));
        QVERIFY(window.find<QWidget>("comparedSummary").isVisible());
        QVERIFY(window.find<ui::TableView>("comparedSummary").table().find("Seedbed, current"));
        QCOMPARE(window.bench().scenarios().pins().size(), 1U);
        window.click("pin");
        window.settle();
        window.showTab("Lost and gained");
        const auto& particles = window.find<ui::TableView>("changedParticles");
        QVERIFY(particles.isVisible() && particles.table().rowCount() > 5);
        QCOMPARE(*particles.table()["change"].dictionary(), Dictionary{"gained"});
        QVERIFY(particles.view()->accessibleName().startsWith("0 found only by the reference"));
        const Table& reasons = window.find<ui::TableView>("changedReasons").table();
        const auto lostBy = [&](const char* name) { return reasons[name].integer(reasons.rowCount() - 1); };
        QCOMPARE(lostBy("theirs") - lostBy("Seedbed, silicon preset"), particles.table().rowCount());
        VERIFY_CONTAINS(window.textOf("compareNote"), "Seedbed's fit to its hits");
        window.showTab("Overview");
        QCOMPARE(window.find<ui::TableView>("changedSettings").table().rowCount(), 0U); // the heading names the file
        QCOMPARE(window.find<ui::TableView>("comparedSummary").view()->model()->headerData(2, Qt::Horizontal),
                 "Seedbed,\nsilicon preset");
        window.bench().document().setText("tracks.max_chi2", "20");
        window.settle();
        QVERIFY(window.find<ui::TableView>("comparedSummary").table().find("Seedbed, current"));
        window.click("pin");
        QCOMPARE(window.bench().scenarios().pins().back().name, "Largest χ² of a hit 20");

        useTheirSettings(window);
        QCOMPARE(window.bench().scenarios().pins().at(0).name, "theirs");
        VERIFY_CONTAINS(window.currentPage()->findChild<QLabel*>("truthNote")->toolTip().toStdString(),
                        "the settings of seeding and following do not apply");
        QVERIFY(window.currentPage()->findChild<QWidget*>("tracks.max_chi2")->isHidden());

        showEachTab(window, "trackViews");
        window.find<QTabWidget>("trackViews").setCurrentIndex(0);
        for (QComboBox& colouring = window.find<QComboBox>("trackColouring");
             colouring.currentIndex() + 1 < colouring.count(); window.settle())
            colouring.setCurrentIndex(colouring.currentIndex() + 1);
        window.click("nextTrack");
        window.settle();
        QVERIFY(says(window, "track 0 of its file"));
        window.bench().document().undo();
        QVERIFY(!hasOutsideTracks(window.bench().study()));
    }

    void seedsComeWithoutADropToo_data() {
        QTest::addColumn<bool>("fromMenu");
        QTest::newRow("from the menu") << true;
        QTest::newRow("from the Compare tab") << false;
    }

    void seedsComeWithoutADropToo() {
        QFETCH(bool, fromMenu);
        Driver window;
        if (fromMenu) {
            window.trigger("Compare with a program's results…");
        } else {
            window.showPage(jobs::booklet);
            window.showTab("Compare");
            window.click("addOutsideResults");
        }
        window.choosePath(halfOfOwn(window, tables::seeds, {"event", "bottom", "middle", "top"}, "particle_id"));
        waitUntil([&] { return !window.bench().scenarios().pins().empty(); });
        window.settle();
        QVERIFY(window.currentPage()->job() == jobs::booklet);
        window.showTab("Lost and gained");
        QCOMPARE(window.find<ui::TableView>("changedParticles").table()["missed for"].toText(0), "–");
        useTheirSettings(window);
        QVERIFY(window.currentPage()->findChild<QWidget*>("booklet.min_pt")->isHidden());
        showEachTab(window, "bookletViews");
    }

    void resultsOfOtherHitsLeaveTheStudyAsItIs() {
        Driver window;
        const Study before = window.bench().study();
        window.drop(m_folder.write("submission.csv", "event_id,hit_id,track_id\n0,1,1\n0,9999999,1\n"));
        QVERIFY(says(window, "submission.csv:3: event 0 has no hit 9999999"));
        QVERIFY(window.bench().study() == before);
    }
};

SEEDBED_TEST_IN(OutsideResultsTest, QApplication)

} // namespace seedbed::test

#include "outside_results_test.moc"
