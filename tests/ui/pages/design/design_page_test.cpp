#include "compute/input/simulate/example.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/pages/design/design_page.h"
#include "ui/pages/grid/grid_page.h"
#include "ui/shell/panel.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QStatusBar>
#include <QTableView>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

namespace seedbed::test {

class DesignPageTest : public QObject {
    Q_OBJECT

    std::optional<Driver> m_window;

    /// Five barrels, and a disc on each side.
    static Study smallDesign() {
        std::vector<ExampleLayer> layers;
        for (const double r : {32, 72, 116, 172, 260})
            layers.push_back({Axis::Z, r, -400, 400, 0.015, Resolution{0.015, 0.015}});
        for (const double z : {-600, 600})
            layers.push_back({Axis::R, z, 30, 260, 0.015, Resolution{0.015, 0.015}});
        return withLayers(smallExample(), layers)
            .setText("example.events", "2")
            .setText("example.particles", "60")
            .setText("example.pt", "1, 2")
            .setText("example.eta", "-1, 1");
    }
    void open(const Study& study = smallDesign(), double slowPreviewMs = HUGE_VAL) {
        m_window.emplace(ui::WindowOptions{.study = study, .device = "reference", .slowPreviewMs = slowPreviewMs});
        m_window->showField("example.layers");
        settle();
    }
    ui::DesignPage& page() const { return static_cast<ui::DesignPage&>(m_window->find<ui::Page>("design")); }
    void settle() {
        m_window->settle();
        waitUntil([this] { return !page().isBusy(); });
    }
    ui::Document& document() { return m_window->bench().document(); }
    std::vector<ExampleLayer> layers() { return descriptionOf(m_window->bench().study()).layers; }
    ui::Plot& plot(const QString& name = "layerDrawing") const { return m_window->find<ui::Plot>(name); }
    QTableView& table() const { return m_window->find<QTableView>("layerTable"); }
    void setCell(int row, int column, const QString& text) const {
        QVERIFY(table().model()->setData(table().model()->index(row, column), text));
    }
    /// Through these points of (z, r).
    void drag(std::initializer_list<QPointF> points) const {
        QList<QPoint> path;
        for (const QPointF point : points)
            path << plot().pixelOf(point);
        Driver::drag(plot(), path);
    }
    ui::PlotContent coverage(const QString& name) const {
        auto& tabs = m_window->find<QTabWidget>("designViews");
        tabs.setCurrentIndex(tabs.count() - 1);
        const ui::PlotContent content = plot(name).content();
        tabs.setCurrentIndex(0);
        return content;
    }
    double atEtaZero(const QString& name) const {
        const std::vector<ui::Datum> data = coverage(name).series.back().data;
        return data[data.size() / 2].y;
    }
    QStringList drawnKinds() const {
        QStringList names;
        for (const ui::Lines& lines : plot().content().lines)
            names << lines.name;
        return names;
    }
    ui::Headline figure(const QString& label) const {
        const std::vector<ui::Headline>& all = m_window->find<ui::HeadlineRow>("figures").headlines();
        const auto found = std::ranges::find(all, label, &ui::Headline::label);
        return found == all.end() ? ui::Headline() : *found;
    }

private slots:
    void cleanup() { m_window.reset(); }

    void focusAloneChoosesNoLayer() {
        open();
        plot().setFocus();
        Driver::click(plot(), {100, 215});
        table().setFocus(Qt::ActiveWindowFocusReason);
        QCOMPARE(table().currentIndex().row(), 0);
        QCOMPARE(plot().asShown().note, "drag a layer, or one of its ends");
        QTest::keyClick(&table(), Qt::Key_Down);
        QCOMPARE(plot().asShown().note, "Row 2: barrel at r = 72 mm, layer 2 on the other pages");
    }

    void aDragMovesALayerOrItsEndInOneStep() {
        open();
        const Study before = m_window->bench().study();
        drag({{0, 72}, {0, 100}, {0, 72}});
        QCOMPARE(document().undoText(), "");
        QCOMPARE(table().currentIndex().row(), 1);

        drag({{0, 72}, {0, 100}, {50, 90}});
        QVERIFY(std::abs(layers()[1].position - 90) <= 2 && layers()[1].to == 400);
        QCOMPARE(table().model()->index(1, 0).data().toDouble(), layers()[1].position);
        QCOMPARE(document().undoText(), "example.layers.2.r");
        drag({{-400, 172}, {-300, 172}});
        QVERIFY(std::abs(layers()[3].to - 300) <= 5 && layers()[3].position == 172);
        drag({{600, 150}, {500, 150}});
        QVERIFY(std::abs(layers()[6].position - 500) <= 5 && layers()[5].position == -layers()[6].position);
        m_window->click("mirror");
        drag({{layers()[6].position, 30}, {layers()[6].position, 290}});
        QVERIFY(layers()[6].from == 259 && layers()[5].from == 30);
        for (int step = 0; step < 4; ++step)
            document().undo();
        QVERIFY(m_window->bench().study() == before && document().undoText().isEmpty());
    }

    void theKeyboardChoosesMovesAndRemoves() {
        open();
        table().setCurrentIndex(table().model()->index(1, 0));
        QTest::keyClick(plot().canvas(), Qt::Key_PageUp);
        QTest::keyClick(plot().canvas(), Qt::Key_Z);
        QVERIFY(plot().viewport().top <= 128);
        QTest::keyClick(plot().canvas(), Qt::Key_Down, Qt::ShiftModifier);
        QVERIFY(layers()[0].position < 32 && layers()[0].position >= 31);
        QVERIFY(plot().isZoomed());
        table().setCurrentIndex(table().model()->index(5, 0));
        VERIFY_CONTAINS(plot().asShown().note.toStdString(), "Row 6: disc at z = −600 mm");
        QTest::keyClick(plot().canvas(), Qt::Key_Delete);
        QCOMPARE(layers().size(), 5U);
    }

    void everyKindOfLayerIsAddedWhereThereIsRoom() {
        open();
        const QAbstractItemModelTester tester(table().model());
        const std::vector<ExampleLayer> before = layers();
        for (const auto& [kind, count] : {std::pair("Barrel", 8U),
                                          {"Disc", 9},
                                          {"Mirrored discs", 11},
                                          {"Passive barrel", 12},
                                          {"Passive disc", 13},
                                          {"Mirrored passive discs", 15}}) {
            m_window->trigger(kind);
            QCOMPARE(layers().size(), count);
            QCOMPARE(m_window->problemOf("example.layers"), "");
            QCOMPARE(layers().at(table().currentIndex().row()).isPassive(), QString(kind).contains("assive"));
        }
        for (const ExampleLayer& layer : before) // with the ids that key their draws
            QCOMPARE(std::ranges::count(layers(), layer), 1);
        QCOMPARE(atEtaZero("layersCrossed"), 6);
        QVERIFY(std::abs(atEtaZero("materialCrossed") - (6 * 0.015 + 0.01)) < 1e-4);
        m_window->click("removeLayer");
        QCOMPARE(layers().size(), 13U);
        document().undo();
        QCOMPARE(layers().size(), 15U);
    }

    void theCurvesDoNotWaitAndNothingFlickers() {
        open();
        const ui::PlotContent fitted = plot("d0AgainstPt").content();
        bool flickered = false;
        connect(&m_window->bench(), &ui::Workbench::changed, &page(), [&] {
            ui::Workbench& bench = m_window->bench();
            flickered |= !bench.source().data() || m_window->enabledButtons() < (bench.runner().isRunning() ? 1 : 2);
        });
        setCell(0, 3, "0.115");
        QVERIFY(page().isStale() && plot("d0AgainstPt").content() == fitted);
        QVERIFY(std::abs(atEtaZero("materialCrossed") - 0.175) < 1e-4);
        QVERIFY(m_window->textOf("badge").empty() &&
                !m_window->statusBar()->findChild<QWidget*>("cancel")->isVisible());
        m_window->goAndWait(); // which must wait for the new events
        settle();
        waitUntil([&] { return m_window->bench().runner().result() != nullptr; });
        QVERIFY(m_window->bench().runner().result()->study == m_window->bench().study());
        QVERIFY(!flickered && !page().isStale() && m_window->currentPage() == &page());
        VERIFY_CONTAINS(m_window->textOf("designNote"), "all 2 events");
        m_window.reset();
    }

    void aSlowDesignShowsSomeParticlesFirstAndNoFiguresOfThem() {
        open(smallDesign().setText("example.particles", "400"), 0);
        const auto points = [&] { return plot("d0AgainstPt").content().series.back(); };
        const ui::Headline before = figure("d0 resolution");
        m_window->click("pin");
        settle();
        int parts = 0;
        connect(&page(), &ui::Page::presentedPart, this, [&] {
            ++parts;
            VERIFY_CONTAINS(m_window->textOf("badge"), "of 400 particles");
            QCOMPARE(points().name, "partial");
            QCOMPARE(plot("d0AgainstPt").content().series.size(), 2U);
            QVERIFY(page().isStale() && figure("d0 resolution").value == before.value);
            QVERIFY(m_window->bench().source().isBehind()); // the whole has waited
        });
        setCell(0, 0, "16");
        settle();
        QVERIFY(parts == 1 && !page().isStale() && figure("d0 resolution").value != before.value);
        QCOMPARE(points().name, "current");
        QCOMPARE(m_window->textOf("badge"), "");

        // An edit that cuts a preview short, and is taken back.
        disconnect(&page(), &ui::Page::presentedPart, this, nullptr);
        document().setText("tracks.max_chi2", "20");
        setCell(0, 0, "20");
        document().undo();
        settle();
        QVERIFY(!page().isStale());
        QCOMPARE(points().name, "current");
    }

    void onlyResolutionsAreCalledFitted() {
        open();
        QCOMPARE(plot("d0AgainstPt").content().series.back().name, "fitted");
        m_window->showTab("Efficiency");
        QCOMPARE(plot("foundAgainstPt").content().series.at(0).name, "");
        QCOMPARE(m_window->textOf("remark:example.noise"), "hits for each real one");
    }

    void aPinKeepsWhatWasBesideWhatIs() {
        open();
        const double before = figure("d0 resolution").value.section(' ', 0, 0).toDouble();
        m_window->click("pin");
        setCell(0, 0, "16");
        settle();
        const ui::Headline after = figure("d0 resolution");
        QCOMPARE(after.help.section("In the reference: ", 1).section(' ', 0, 0).toDouble(), before);
        QVERIFY(after.change.startsWith("▼"));
        QVERIFY(std::abs(after.value.section(' ', 0, 0).toDouble() + after.change.mid(1).toDouble() - before) < 0.51);
        QCOMPARE(figure("d0 resolution").changeInk, ui::Ink::Good);
        const ui::TitledPlot d0 = plot("d0AgainstPt").asShown();
        QVERIFY(d0.content.series.size() == 2 && d0.content.lines.size() == 2);
        // Scattering in the first layer times its distance is most of it, at these momenta.
        const double ideal = d0.note.section(' ', 1, 1).toDouble(), was = d0.note.section(' ', 3, 3).toDouble();
        QVERIFY2(ideal > 0.45 * was && ideal < 0.7 * was && std::abs(was / before - 1) < 0.3, qPrintable(d0.note));
        QVERIFY(drawnKinds().contains(QString::fromStdString(m_window->bench().scenarios().pins().at(0).name)));
        QCOMPARE(coverage("materialCrossed").series.size(), 2U);

        m_window->showPage(jobs::grid);
        settle();
        QVERIFY(!m_window->currentPage()->isStale());
        const ui::GridScene& grid = static_cast<ui::GridPage&>(*m_window->currentPage()).scene();
        const Table hits = grid.display.input.data->event(0)->hits;
        float innermost = HUGE_VALF;
        for (std::size_t row = 0; row < hits.rowCount(); ++row)
            innermost = std::min(innermost, std::hypot(hits["x"].values<float>()[row], hits["y"].values<float>()[row]));
        QVERIFY(std::abs(innermost - 16) < 0.2);
    }

    void eachProblemStandsAtTheField() {
        open();
        const auto expect = [&](const char* words) {
            VERIFY_CONTAINS(m_window->problemOf("example.layers"), words);
            settle();
            QCOMPARE(m_window->enabledButtons(), 0);
            QCOMPARE(m_window->textOf("readFailure"), "");
            QVERIFY(!plot("d0AgainstPt").content().series.empty());
            document().undo();
            QCOMPARE(m_window->problemOf("example.layers"), "");
        };
        setCell(0, 0, "72");
        QVERIFY(drawnKinds().contains("faulty"));
        expect("overlaps row 1");
        setCell(0, 0, "-32");
        expect("r cannot be -32");
        setCell(0, 0, "near");
        expect("r cannot be 'near'");
        document().setValue("example.layers", SettingRows());
        expect("There is no layer");
        document().setValue("example.layers", SettingRows(1'000'000));
        QCOMPARE(table().model()->rowCount(), 0);
        expect("There are 1,000,000 layers");
        settle();
        QVERIFY(!page().isStale());
    }

    void aRowThatCannotBeReadKeepsItsProblemUntilItIsEdited() {
        Study study = smallDesign();
        SettingRows rows = *study[settings::exampleLayers];
        rows.edit()[2]["material"] = "\"thin\"";
        open(study.set(settings::exampleLayers, rows));
        setCell(0, 0, "25");
        VERIFY_CONTAINS(m_window->problemOf("example.layers"), "Row 3: material");
        setCell(2, 3, "0.01");
        settle();
        QVERIFY(!page().isStale() && layers()[0].position == 25);
    }

    void aCellIsSwept() {
        open();
        table().setCurrentIndex(table().model()->index(1, 3));
        m_window->click("sweepLayer");
        const auto& sweeps = m_window->find<ui::SweepWindow>();
        QCOMPARE(sweeps.findChildren<QComboBox*>("key").size(), 1);
        QCOMPARE(sweeps.findChild<QComboBox*>("key")->currentText(), "Layer 2: Material");
        QCOMPARE(sweeps.findChild<QLineEdit*>("values")->text(), "0.0075:0.03:7");
        QVERIFY(sweeps.findChild<QWidget*>("start")->isEnabled());
    }

    void recordedDataGivesADesignAndUndoReturnsToIt() {
        const Folder folder;
        writeExample(smallDesign(), folder.path());
        open(Study().setText("input.paths", folder.path().string()));
        QVERIFY(!plot().isVisible() && !page().canRun());
        m_window->click("derive");
        waitUntil([&] { return plot().isVisible() || m_window->textOf("deriveStatus").ends_with('.'); });
        QCOMPARE(m_window->textOf("deriveStatus"), "");
        settle();
        QVERIFY(!page().isStale());
        QCOMPARE(atEtaZero("layersCrossed"), 5);
        document().undo();
        settle();
        QVERIFY(!plot().isVisible() && !m_window->bench().source().data()->files.empty());
    }

    void itFitsASmallScreenBesideEveryPanel() {
        open();
        QVERIFY(page().form().widget()->height() <= page().form().viewport()->height());
        for (ui::Panel* panel : m_window->panels()) {
            panel->show();
            settle();
            QVERIFY(m_window->minimumSizeHint().width() <= 1366 && m_window->minimumSizeHint().height() <= 700);
            QVERIFY(page().form().widget()->width() <= page().form().viewport()->width());
        }
    }
};

SEEDBED_TEST_IN(DesignPageTest, QApplication)

} // namespace seedbed::test

#include "design_page_test.moc"
