#include "compute/base/settings/value_text.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/grid/grid_page.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QTableView>

namespace seedbed::test {

/// One barrel has a hit at each end and three in one cell; another has two hits. The grid is 4 × 4 over z = ±100.
class GridPageTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::optional<Driver> m_window;

    const ui::GridScene& scene() const { return static_cast<ui::GridPage*>(m_window->currentPage())->scene(); }
    ui::Plot& map() const { return m_window->find<ui::Plot>("map"); }
    ui::TableView& table() const { return m_window->find<ui::TableView>(); }
    QList<std::uint64_t> listedIds() const {
        QList<std::uint64_t> ids;
        for (std::size_t row = 0; row < table().table().rowCount(); ++row)
            ids.push_back(table().table()["hit_id"].integer(row));
        return ids;
    }
    void click(const ui::Plot& plot, QPointF point) {
        Driver::click(plot, point);
        m_window->settle();
    }

private slots:
    void init() {
        const auto file = m_folder.write("hits.csv", "hit_id,x,y,z,volume_id,layer_id\n"
                                                     "1,30,-30,100,8,2\n2,30,30,10,8,2\n3,30,30,30,8,2\n"
                                                     "4,30,30,20,8,2\n5,-30,-30,-100,8,2\n"
                                                     "6,60,60,-80,8,4\n7,-60,60,80,8,4\n");
        Study study;
        study.setText("input.paths", file.string()).setText("grid.bins", "4").setText("grid.phi_bins", "4");
        m_window.emplace(ui::WindowOptions{.study = study.setText("grid.axis", "z")});
    }
    void cleanup() { m_window.reset(); }

    void showsTheFullestLayerAndTheEventsFigures() {
        QCOMPARE(listedIds(), (QList<std::uint64_t>{5, 2, 3, 4, 1}));
        QStringList values;
        for (const ui::Headline& figure : scene().headlines())
            values.push_back(figure.value);
        QCOMPARE(values, (QStringList{"7", "32", "15.6%", "1.40", "3", "0"}));
        const ui::Plot& histogram = m_window->find<ui::Plot>("histogram");
        QCOMPARE(histogram.hoverText({0, 1}), "13 cells with 0 hits");
        QCOMPARE(histogram.hoverText({1, 1}), "2 cells with 1 hit");
        QCOMPARE(histogram.hoverText({3, 1}), "1 cell with 3 hits");
    }

    void theMapOnScreenAgreesWithItsHoverValues() {
        const QImage screen = map().canvas()->grab().toImage();
        QVERIFY(map().hoverText({25, 0.8}).startsWith("Cell 10: 3 hits\nz from 0 to 50 mm"));
        QCOMPARE(screen.pixel(map().pixelOf({25, 0.8})), colourRamp().back());
        QCOMPARE(screen.pixel(map().pixelOf({-75, -2.3})), colourRamp().front());
        QVERIFY(map().hoverText({-25, 0.8}).startsWith("Cell 6: 0 hits"));
        QCOMPARE(screen.pixelColor(map().pixelOf({-27, 0.83})), QApplication::palette().color(QPalette::Base));
    }

    void aPickedCellIsListedAndOutlivesAChangeOfBins() {
        click(map(), {22, 0.8});
        QCOMPARE(listedIds(), (QList<std::uint64_t>{2, 3, 4}));
        QCOMPARE(scene().display.views[0].cell, 10u);
        m_window->type("grid.bins", "8");
        m_window->settle();
        QCOMPARE(listedIds(), (QList<std::uint64_t>{2, 4}));
        click(map(), {12, 0.8});
        QCOMPARE(listedIds().size(), 5);
    }

    void aClickSwitchesTheLayerOff() {
        m_window->click("layerOn");
        m_window->settle();
        QCOMPARE(scene().metrics["hits"].count(), 2U);
        QCOMPARE(map().content().message, "This layer is switched off.");
        m_window->bench().document().undo();
        m_window->settle();
        QCOMPARE(scene().metrics["hits"].count(), 7U);
        m_window->find<QDoubleSpinBox>("layerEfficiency").setValue(95);
        QCOMPARE(toText(m_window->bench().study().value("input.sensors")),
                 toText(parseValue("input.sensors", "{volume_id = 8, layer_id = 2, efficiency = 0.95}")));
    }

    void aClickSwitchesAModuleOff() {
        const auto file =
            m_folder.write("modules.csv", "hit_id,x,y,z,volume_id,layer_id,module_id\n1,30,-30,100,8,2,5\n"
                                          "2,30,30,10,8,2,6\n3,30,30,30,8,2,6\n4,-30,-30,-100,8,2,7\n");
        Study study = m_window->bench().study();
        m_window.emplace(ui::WindowOptions{.study = study.setText("input.paths", file.string())});
        click(map(), {22, 0.8});
        QCOMPARE(m_window->find<QCheckBox>("moduleOn").text(), "Module 6 on");
        m_window->click("moduleOn");
        m_window->settle();
        QCOMPARE(scene().hitsIn(std::nullopt)["hit_id"].numbers(), (std::vector<double>{4, 1}));
        QTest::mouseClick(map().canvas(), Qt::LeftButton, Qt::ControlModifier, map().pixelOf({22, 0.8}));
        m_window->settle();
        QCOMPARE(scene().metrics["hits"].count(), 4U);
    }

    void aBarPicksItsCellsInTurn() {
        m_window->showTab("Cells and hits");
        for (const std::uint64_t id : {5, 1, 5}) {
            click(m_window->find<ui::Plot>("histogram"), {1, 1});
            QCOMPARE(listedIds(), QList{id});
        }
    }

    void aHitInTheDisplayPicksItsLayerAndCell() {
        click(*m_window->find<ui::EventDisplay>().plot(Projection::XY), {-60, 60});
        QCOMPARE(listedIds(), QList<std::uint64_t>{7});
        QCOMPARE(m_window->find<QListWidget>().currentRow(), 1);
    }

    void theKeyboardChoosesLayersAndRows() {
        QTest::keyClick(&m_window->find<QListWidget>(), Qt::Key_Right);
        m_window->settle();
        QCOMPARE(listedIds(), (QList<std::uint64_t>{6, 7}));
        table().view()->sortByColumn(3, Qt::DescendingOrder);
        QTest::keyClick(table().view(), Qt::Key_Down);
        QTest::keyClick(map().canvas(), Qt::Key_Plus);
        m_window->settle();
        QCOMPARE(table().view()->currentIndex().row(), 0);
        const ui::Plot* xy = m_window->find<ui::EventDisplay>().plot(Projection::XY);
        QCOMPARE(xy->content().lines.back().rings, std::vector{QPointF(-60, 60)});
    }

    void aZoomIsDrawnAfreshAndSurvivesEdits() {
        const Viewport home = map().viewport();
        QTest::keyClick(map().canvas(), Qt::Key_Plus);
        m_window->settle();
        const Viewport zoomed = map().viewport();
        QVERIFY(zoomed.left > home.left && zoomed.top < home.top);
        m_window->type("grid.bins", "9");
        m_window->settle();
        QCOMPARE(map().content().images.front().viewport, zoomed);
        QTest::keyClick(map().canvas(), Qt::Key_Home);
        m_window->settle();
        QCOMPARE(map().content().images.front().viewport, home);
    }

    void aZoomWithEqualScalesComesBackAfterAResize() {
        ui::Plot& xy = *m_window->find<ui::EventDisplay>().plot(Projection::XY);
        const auto viewportAt = [&](QSize size) {
            m_window->resize(size);
            QCoreApplication::processEvents();
            m_window->settle();
            xy.grab();
            return xy.viewport();
        };
        const QSize usual = m_window->size();
        xy.zoomTo({-50, 50}, {-50, 50});
        const Viewport zoomed = viewportAt(usual);
        QVERIFY(viewportAt(usual + QSize(900, 0)) != zoomed);
        QVERIFY(viewportAt(usual + QSize(0, 900)) != zoomed);
        QCOMPARE(viewportAt(usual), zoomed);
    }

    void droppedHitsLeaveTheDisplay() {
        const QImage before = scene().display.hits[0];
        m_window->type("grid.z_min", "0");
        m_window->choose("grid.outside", "drop");
        m_window->settle();
        QCOMPARE(scene().headlines().back().detail, "2 below, 0 above");
        QVERIFY(scene().display.hits[0] != before);
    }

    void aViewFillsThePageUntilItIsLeft() {
        ui::Plot& xy = *m_window->find<ui::EventDisplay>().plot(Projection::XY);
        const QSize usual = xy.size();
        const auto press = [&] {
            xy.findChild<QAbstractButton*>("fillPage")->click();
            m_window->settle();
        };
        press();
        QVERIFY(xy.width() > 2 * usual.width() && xy.height() > 1.5 * usual.height());
        QVERIFY(!map().isVisible() && scene().display.hits[0].isNull());
        QCOMPARE(xy.content().images.front().viewport, xy.viewport());
        press();
        QCOMPARE(xy.size(), usual);
        QVERIFY(!scene().display.hits[0].isNull());
        press();
        m_window->showTab("Cells and hits");
        QVERIFY(map().isVisible());
    }

    void plotsFollowThePalette() {
        for (const ui::Theme theme : {ui::Theme::Dark, ui::Theme::Light}) {
            ui::applyTheme(theme);
            m_window->settle();
            QCOMPARE(map().canvas()->grab().toImage().pixelColor(2, 2).lightness() < 128, theme == ui::Theme::Dark);
            QCOMPARE(scene().display.views[0].layerColour, colourOf(ui::Ink::Primary).rgb());
        }
    }
};

SEEDBED_TEST_IN(GridPageTest, QApplication)

} // namespace seedbed::test

#include "grid_page_test.moc"
