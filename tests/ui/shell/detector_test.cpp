#include "compute/stages/grid/grid_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/plot.h"
#include "ui/pages/grid/grid_page.h"

#include <QApplication>
#include <QSlider>

namespace seedbed::test {

/// A barrel of two modules, 20 mm wide and 200 mm long, at x = 100 and at x = −100. The second lies across the seam.
class DetectorPanelTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::optional<Driver> m_window;

    const ui::GridScene& scene() const { return static_cast<ui::GridPage&>(m_window->page(jobs::grid)).scene(); }
    const ui::Plot& map() const { return m_window->find<ui::Plot>("map"); }
    const ui::Plot& display(Projection projection) const {
        return *m_window->find<ui::EventDisplay>().plot(projection);
    }
    void set(const char* key, const char* text) {
        m_window->bench().document().setText(key, text);
        m_window->settle();
    }

    /// The first arrow, divided by the magnification that the legend states.
    static QLineF trueShiftIn(const ui::Plot& plot) {
        const ui::Lines& arrows = plot.content().lines.at(0);
        const QLineF shaft = arrows.segments.at(0);
        return {shaft.p1(), shaft.pointAt(1 / arrows.name.section(' ', 2, 2).remove(',').toDouble())};
    }
    static bool isNear(QPointF actual, QPointF expected) { return (actual - expected).manhattanLength() < 1e-6; }

private slots:
    void init() {
        m_folder.write("detectors.csv",
                       "volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,rot_zu,rot_zv,"
                       "rot_zw,module_t,module_minhu,module_maxhu,module_hv,pitch_u,pitch_v\n"
                       "8,2,1,100,0,0,0,0,1,1,0,0,0,1,0,0.1,10,10,100,0.05,0.05\n"
                       "8,2,2,-100,0,0,0,0,-1,-1,0,0,0,1,0,0.1,10,10,100,0.05,0.05\n");
        m_folder.write("event000000001-hits.csv", "hit_id,x,y,z,volume_id,layer_id,module_id\n"
                                                  "1,100,9,-100,8,2,1\n2,-100,9,100,8,2,2\n");
        m_window.emplace(ui::WindowOptions{.study = Study().setText("input.paths", m_folder.path().string())});
    }
    void cleanup() { m_window.reset(); }

    void modulesAreOutlinedAndNamed() {
        QVERIFY(map().hoverText({0, 0.05}).endsWith("\nVolume 8, layer 2, module 1"));
        QVERIFY(map().hoverText({0, -3.1}).endsWith("module 2"));
        QVERIFY(!map().hoverText({0, 1}).contains("module"));
        QVERIFY(display(Projection::XY).hoverText({-100, 3}).endsWith("module 2"));
        QVERIFY(!display(Projection::XY).hoverText({0, 0}).contains("module"));
        QVERIFY(display(Projection::RZ).hoverText({0, 100}).endsWith("module 1, and 1 in line with it"));

        const ui::PlacedImage& outlines = scene().display.modules[1].outlines;
        const QPoint onModule = ui::pixelsOf(outlines.viewport).map(QPointF(100, 0)).toPoint();
        const QImage around = outlines.image.copy(QRect(onModule - QPoint(1, 0), QSize(3, 1)));
        QVERIFY(around.pixel(0, 0) || around.pixel(1, 0) || around.pixel(2, 0));
        QCOMPARE(outlines.image.pixel(outlines.image.rect().center()), 0u);

        m_window->click("displayModules");
        m_window->settle();
        QCOMPARE(display(Projection::XY).content().images.size(), 1u);
    }

    void noOutlineRunsAcrossTheMapAtTheSeam() {
        const std::span<const QLineF> outlines = scene().modules.sheet->outlines();
        QVERIFY(std::ranges::all_of(outlines, [](const QLineF& line) { return std::abs(line.dy()) < 0.1; }));
        for (const double edge : {3.0, -3.0})
            QVERIFY(std::ranges::any_of(outlines, [edge](const QLineF& line) { return line.y1() / edge > 1; }));
    }

    void arrowsAreTheShiftsTimesTheStatedMagnification() {
        m_window->click("mapModules");
        m_window->settle();
        QVERIFY(map().content().lines.empty());
        set("misalign.offset", "0.125, 0.25, 0.5");
        const QLineF endOn = trueShiftIn(display(Projection::XY));
        QVERIFY(isNear(endOn.p1(), {100, 0}) && isNear(endOn.p2(), {100.125, 0.25}));
        QVERIFY(isNear(trueShiftIn(display(Projection::RZ)).p2(), {0.5, 100.125}));
        QVERIFY(isNear(trueShiftIn(map()).p2(), {0.5, 0.0025}));
        QVERIFY(display(Projection::RZ).content().lines[0].name.endsWith(" (1 of 2)"));
    }

    void oneSliderShiftsTheModulesAndOneButtonPutsThemBack() {
        const Table nominal = scene().hits;
        m_window->showField("misalign.shift");
        VERIFY_CONTAINS(m_window->textOf("geometry"), "2 modules in 1 layer, from detectors.csv");
        QTest::keyClick(m_window->find<QWidget>("misalign.shift").findChild<QSlider*>(), Qt::Key_End);
        m_window->settle();
        QCOMPARE(m_window->bench().study().value("misalign.shift"), Value(std::vector{0.5, 0.5, 0.5}));
        QVERIFY(firstDifference(scene().hits, nominal));
        m_window->click("nominal");
        m_window->settle();
        COMPARE_TABLES(scene().hits, nominal);
        QVERIFY(display(Projection::XY).content().lines.empty());
    }

    void thePanelsProblemsGateEveryPage() {
        m_window->type("misalign.where", "volume_id == nonsense");
        VERIFY_CONTAINS(m_window->problemOf("misalign.where"), "nonsense");
        for (const ui::Page* page : m_window->findChildren<ui::Page*>()) {
            m_window->showPage(page->job());
            QCOMPARE(m_window->enabledButtons(), 0);
            VERIFY_CONTAINS(m_window->textOf("blocked"), "Blocked by the Detector panel");
        }
    }

    void aBadFileOfMovesIsExplainedAndTheLastPictureStays() {
        set("misalign.file", m_folder.write("other/moves.csv", "what,ever\n1,2\n").c_str());
        VERIFY_CONTAINS(m_window->textOf("previewFailure"), "moves.csv");
        QVERIFY(m_window->currentPage()->isStale());
        QCOMPARE(scene().hits.rowCount(), 2u);
        set("misalign.file", "");
        QCOMPARE(m_window->textOf("previewFailure"), "");
    }
};

SEEDBED_TEST_IN(DetectorPanelTest, QApplication)

} // namespace seedbed::test

#include "detector_test.moc"
