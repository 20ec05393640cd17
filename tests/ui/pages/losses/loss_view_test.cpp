#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "tests/ui/window_driver.h"
#include "ui/forms/controls.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/losses/cut_gauge.h"
#include "ui/pages/losses/loss_view.h"
#include "ui/pages/losses/reason_chart.h"

#include <QApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QtTest/qtestmouse.h>

namespace seedbed::test {

class LossViewTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::optional<Driver> m_window;

    /// Straight tracks at φ = 0, 90° and 180° through r = 30, 70 and 120. Their cot θ are 1, 2 and 3. A fourth has two
    /// hits, which makes it a target only under these truth cuts.
    void openTracks(const std::string& lastColumn = "particle_id") {
        const std::string csv = "hit_id,x,y,z,volume_id,layer_id," + lastColumn + "\n" +
                                "1,30,0,30,1,1,7\n2,70,0,70,1,2,7\n3,120,0,120,1,3,7\n"
                                "4,0,30,60,1,1,8\n5,0,70,140,1,2,8\n6,0,120,240,1,3,8\n"
                                "7,-30,0,90,1,1,9\n8,-70,0,210,1,2,9\n9,-120,0,360,1,3,9\n"
                                "10,0,-30,0,1,1,10\n11,0,-70,0,1,2,10\n";
        m_window.emplace(
            ui::WindowOptions{.study = Study()
                                           .setText("input.paths", m_folder.write("hits.csv", csv).string())
                                           .setText("truth.min_layers", "2")
                                           .setText("booklet.cot_theta_max", "1.5")});
        m_window->showPage(jobs::booklet);
        settle();
        tabs().setCurrentIndex(2);
        settle();
    }
    void settle() {
        const auto& view = static_cast<ui::LossView&>(*tabs().widget(2));
        for (int round = 0; round < 2; ++round) { // a story zooms the display, which is then drawn again
            m_window->settle();
            waitUntil([&] { return !view.isBusy(); });
        }
    }

    QTabWidget& tabs() const { return m_window->find<QTabWidget>("bookletViews"); }
    ui::ReasonChart& chart() const { return static_cast<ui::ReasonChart&>(m_window->find<QListWidget>("reasons")); }
    ui::TableView& list() const { return m_window->find<ui::TableView>("lostParticles"); }
    ui::CutGauge& gauge() const { return m_window->find<ui::CutGauge>("gauge:booklet.cot_theta_max"); }
    QString typedLimit() const {
        return m_window->find<QWidget>("booklet.cot_theta_max").findChild<QLineEdit*>()->text();
    }

    QStringList bars() const {
        QStringList texts;
        for (int row = 0; row < chart().count(); ++row)
            texts << chart().item(row)->text();
        return texts;
    }
    void clickRow(QAbstractItemView& view, int row) {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(row, 0)).center());
        settle();
    }
    const ui::Plot& rz() const { return *m_window->find<ui::EventDisplay>("lossDisplay").plot(Projection::RZ); }
    ui::Lines marks(const QString& name) const {
        const auto found = std::ranges::find(rz().content().lines, name, &ui::Lines::name);
        return found == rz().content().lines.end() ? ui::Lines() : *found;
    }

private slots:
    void cleanup() { m_window.reset(); }

    void aClickListsTheParticlesOfAReason() {
        openTracks();
        QCOMPARE(bars(), (QStringList{"Largest |η|: 2", "Too few hits: 1"}));
        QCOMPARE(list().table().rowCount(), 2U);
        QVERIFY(std::abs(list().table()["cut that keeps it"].number(1) - std::asinh(3)) < 1e-6);
        clickRow(chart(), 1);
        QCOMPARE(list().table().rowCount(), 1U);
        QCOMPARE(list().table()["particle_id"].integer(0), 10U);
        clickRow(*list().view(), 0);
        VERIFY_CONTAINS(m_window->textOf("story"), "too few hits");
        QVERIFY(!m_window->find<QPushButton>("loosen").isVisible());
    }

    void aPickedParticleIsDrawnAndRecovered() {
        openTracks();
        clickRow(*list().view(), 0);
        QCOMPARE(m_window->textOf("storyTitle"), "Particle 8: Largest |η|");
        QCOMPARE(marks("its hits").rings, (std::vector<QPointF>{{60, 30}, {140, 70}, {240, 120}}));
        QCOMPARE(marks("got furthest").segments.size(), 2U);
        QVERIFY(!marks("search windows").segments.empty() && rz().isZoomed());
        QCOMPARE(list().view()->currentIndex().row(), 0);
        QCOMPARE(m_window->find<QPushButton>("loosen").text(), "Set “Largest |η|” to 1.4436");
        m_window->click("loosen");
        settle();
        QCOMPARE(typedLimit(), "1.4436");
        QCOMPARE(m_window->textOf("storyTitle"), "Particle 8: found");
        QCOMPARE(bars(), (QStringList{"Largest |η|: 1", "Too few hits: 1"}));
    }

    void draggingAGaugeMovesItsCut() {
        openTracks();
        QVERIFY(gauge().isVisible());
        QCOMPARE(gauge().summary(), "removes 2 of 3 true triplets");
        QTest::mousePress(&gauge(), Qt::LeftButton, {}, gauge().pixelOf(1.5));
        QTest::mouseMove(&gauge(), gauge().pixelOf(5));
        settle();
        QCOMPARE(bars(), QStringList{"Too few hits: 1"});
        QTest::mouseRelease(&gauge(), Qt::LeftButton, {}, gauge().pixelOf(5));
        QVERIFY(std::abs(typedLimit().toDouble() - std::asinh(5)) < 0.05);
        QCOMPARE(gauge().summary(), "removes 0 of 3 true triplets");
    }

    void confirmationHasAGaugeOfWholeNumbers() {
        openTracks();
        auto& tops = m_window->find<ui::CutGauge>("gauge:booklet.confirm_inner_tops");
        QVERIFY(!tops.isVisible());
        m_window->bench().document().replace(Study(m_window->bench().study())
                                                 .setText("booklet.confirm", "true")
                                                 .setText("booklet.confirm_inner_tops", "3"));
        settle();
        QVERIFY(tops.isVisible() && bars().contains("Tops of an inner triplet: 1"));
        QCOMPARE(tops.summary(), "removes 1 of 1 true triplet");
        QTest::mouseClick(&tops, Qt::LeftButton, {}, tops.pixelOf(1.2));
        settle();
        QVERIFY(m_window->bench().study().value("booklet.confirm_inner_tops") == Value(std::int64_t{1}));
        QCOMPARE(tops.summary(), "removes 0 of 1 true triplet");
    }

    void withoutTruthItSaysSo() {
        openTracks("colour");
        VERIFY_CONTAINS(m_window->textOf("story"), "no truth");
        QVERIFY(!gauge().isVisible() && bars().isEmpty());
    }

    void aSpreadKeepsWhatLiesBeyondItsAxis() {
        const ui::CutSpread spread(settings::impactMax, {0, 3, INFINITY, NAN});
        QCOMPARE(spread.counts.front(), 1U);
        QCOMPARE(spread.counts.back(), 1U);
        QCOMPARE(spread.counts.at(static_cast<std::size_t>(ui::shareAlong(spread.axis, 3) * spread.counts.size())), 1U);
        QCOMPARE(ui::valueAlong(spread.axis, ui::shareAlong(spread.axis, 3)), 3.0);
    }
};

SEEDBED_TEST_IN(LossViewTest, QApplication)

} // namespace seedbed::test

#include "loss_view_test.moc"
