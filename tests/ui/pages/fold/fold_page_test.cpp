#include "compute/base/core/files.h"
#include "compute/stages/fold/fold_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/forms/expression_box.h"
#include "ui/kit/views/figure.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QMenu>
#include <QPushButton>
#include <QTableView>

namespace seedbed::test {

/// Event 1 has four hits on layer 0, at r = 30, and two on layer 1, at r = 60. Event 2 has one more on layer 1.
class FoldPageTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::optional<Driver> m_window;

    ui::Plot& plot() const { return m_window->find<ui::Plot>(); }
    ui::ExpressionBox& box(const QString& key, int entry = 0) const {
        return *static_cast<ui::ExpressionBox*>(m_window->find<QWidget>(key).findChildren<QLineEdit*>().at(entry));
    }
    void type(const QString& key, const QString& text, int entry = 0) {
        box(key, entry).selectAll();
        QTest::keyClick(&box(key, entry), Qt::Key_Delete);
        QTest::keyClicks(&box(key, entry), text);
        if (QWidget* words = QApplication::activePopupWidget())
            words->hide();
        m_window->settle();
    }
    void click(QPointF point) {
        Driver::click(plot(), point);
        m_window->settle();
    }
    void toggle(const QString& name) {
        m_window->find<QCheckBox>(name).click();
        m_window->settle();
    }
    /// A column of one of the page's tables, in the order on screen.
    QString listed(const QString& table, const std::string& column) const {
        const auto& shown = m_window->find<ui::TableView>(table);
        const QAbstractItemModel& model = *shown.view()->model();
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row)
            cells << model.index(row, static_cast<int>(findField(shown.table().schema(), column).value()))
                         .data()
                         .toString();
        return cells.join(' ');
    }
    QString headlines() const {
        QStringList values;
        for (const ui::Headline& figure : m_window->find<ui::HeadlineRow>("figures").headlines())
            values << figure.value;
        return values.join(' ');
    }

private slots:
    void init() {
        const auto file = m_folder.write("hits.csv", "event,hit_id,x,y,z,layer_id,module_id,charge\n"
                                                     "1,1,30,0,-10,2,5,1.5\n1,2,0,30,10,2,7,nan\n1,3,0,30,30,2,7,2.5\n"
                                                     "1,4,0,30,50,2,7,nan\n1,5,60,0,-80,4,5,1\n1,6,0,60,90,4,6,5\n"
                                                     "2,1,60,0,5,4,5,1\n");
        m_window.emplace(ui::WindowOptions{.study = Study().setText("input.paths", file.string())});
        m_window->showField("fold.where");
        m_window->settle();
    }
    void cleanup() { m_window.reset(); }

    void noKeyShowsFiguresOverAHistogram() {
        QVERIFY(plot().isVisible());
        QCOMPARE(plot().asShown().title, "hits against η");
        QVERIFY(m_window->bench().document().undoText().isEmpty());
        type("fold.where", "r < 40");
        type("fold.values", "mean(z)", 1);
        type("fold.values", "mean(charge)", 2);
        QCOMPARE(headlines(), "4 4 20 2");
        VERIFY_CONTAINS(m_window->find<ui::HeadlineRow>("figures").headlines()[3].detail.toStdString(), "2 skipped");
        QCOMPARE(plot().content().x.title, "z [mm]");
        double drawn = 0;
        for (const ui::Datum& bar : plot().content().series.at(0).data)
            drawn += bar.y;
        QCOMPARE(drawn, 4.0);
        QCOMPARE(m_window->find<ui::TableView>("rows").table().rowCount(), 4U);
    }

    void oneKeyShowsAHistogramAndCountsWhatFallsOutside() {
        type("fold.by", "bin(z, 3, -20, 40)");
        QCOMPARE(plot().content().x.title, "z [mm]");
        QCOMPARE(plot().content().series.at(0).data.size(), 3U);
        QCOMPARE(plot().hoverText({25, 0.5}), "20 ≤ z < 40\ncount(): 1 ± 1");
        QCOMPARE(m_window->find<ui::HeadlineRow>("figures").headlines().at(2).detail, "1 below, 2 above");
        toggle("logY");
        QVERIFY(plot().content().y.logarithmic);
        QCOMPARE(plot().content().y.title, "hits / 20 mm");
        QCOMPARE(listed("groups", "z <"), "-20 0 20 40 inf");

        m_window->bench().document().setText("fold.running", "true");
        m_window->settle();
        m_window->choose("plotted", "running_count()");
        m_window->settle();
        QCOMPARE(plot().content().series.at(0).data.back().y, 4.0);
    }

    void aMeanIsAProfileWithErrorBars() {
        type("fold.by", "layer");
        type("fold.values", "mean(z)", 1);
        m_window->choose("plotted", "mean(z)");
        m_window->settle();
        const ui::Series& profile = plot().content().series.at(0);
        QCOMPARE(profile.style, ui::SeriesStyle::Points);
        QCOMPARE(profile.data.at(1).y, 5.0);
        QCOMPARE(profile.data.at(1).error.value().high, 90.0);
        QCOMPARE(plot().content().y.title, "mean(z) [mm]");
    }

    void twoKeysShowAMapWithEmptyGroupsBlank() {
        type("fold.by", "layer");
        type("fold.by", "module_id", 1);
        const QImage screen = plot().canvas()->grab().toImage();
        QCOMPARE(screen.pixel(plot().pixelOf({0.2, 7.2})), colourRamp().back());
        QCOMPARE(screen.pixel(plot().pixelOf({1.2, 5.2})), colourRamp().front());
        QCOMPARE(screen.pixelColor(plot().pixelOf({1.2, 7.2})), QApplication::palette().color(QPalette::Base));
        const std::filesystem::path file = m_folder.path() / "map.svg";
        savePicture(figureOf(plot().asShown(), {}), Destination(file, OutputKind::Svg, WriteGuard(Study())));
        const std::string svg = readFile(file);
        VERIFY_CONTAINS(svg, "fill=\"" + QColor(colourRamp().back()).name().toStdString());
        QVERIFY(svg.find("<image") == std::string::npos);
        click({1, 6});
        QCOMPARE(listed("rows", "hit_id"), "6");
    }

    void aKeyWithFewValuesSplitsAHistogramIntoCurves() {
        type("fold.by", "layer");
        type("fold.by", "bin(z, 2)", 1);
        toggle("normalised");
        const std::vector<ui::Series> curves = plot().content().series;
        QCOMPARE(curves.size(), 2U);
        QCOMPARE(curves[0].name, "layer = 0");
        QCOMPARE(curves[0].data.at(1).y, 0.75);
        QCOMPARE(curves[1].data.at(1).y, 0.5);
        QCOMPARE(plot().content().y.title, "share of hits / 100 mm");
        click({50, 0.7});
        QCOMPARE(listed("rows", "hit_id"), "2 3 4");
        toggle("asMap");
        QVERIFY(plot().content().colourBar);
    }

    void aPickedGroupListsItsRowsAndOutlivesANewFilter() {
        type("fold.by", "layer");
        click({1, 1});
        QCOMPARE(listed("rows", "hit_id"), "5 6");
        QVERIFY(m_window->find<ui::TableView>("groups").view()->selectionModel()->isRowSelected(1));
        type("fold.where", "z > 0");
        QCOMPARE(listed("rows", "hit_id"), "6");

        QTableView& groups = *m_window->find<ui::TableView>("groups").view();
        groups.sortByColumn(0, Qt::DescendingOrder);
        groups.selectRow(1);
        m_window->settle();
        QCOMPARE(listed("rows", "hit_id"), "2 3 4");
        QCOMPARE(plot().content().bands.at(0).x.high, 0.5);
    }

    void largeIdsAreSpacedEvenly() {
        type("fold.by", "900719925490876416 + layer");
        QCOMPARE(plot().hoverText({1, 1}).section('\n', 0, 0), "900719925490876416 + layer = 900719925490876417");
    }

    void aFaultDisablesTheButtonsAndIsMarked_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("marked");
        QTest::addColumn<QString>("message");
        QTest::newRow("unknown column") << "fold.where" << "  layr < 3" << "layr" << "Did you mean layer?";
        QTest::newRow("type error") << "fold.where" << "z > 0 and x" << "x" << "yes/no is needed";
        QTest::newRow("bracket") << "fold.values" << "mean(z" << "(" << "Unclosed bracket";
        QTest::newRow("too many groups") << "fold.by" << "bin(z, 100000000, 0, 1)" << "100000000" << "1,048,576";
        QTest::newRow("define") << "define.*" << "far = r > zz" << "zz" << "Unknown column";
    }
    void aFaultDisablesTheButtonsAndIsMarked() {
        QFETCH(QString, key);
        QFETCH(QString, text);
        QFETCH(QString, marked);
        QFETCH(QString, message);
        const QString sound = box(key).text();
        type(key, text);
        QCOMPARE(m_window->enabledButtons(), 0);
        QCOMPARE(box(key).markedText(), marked);
        VERIFY_CONTAINS(m_window->problemOf(key), message.toStdString());
        type(key, sound);
        QCOMPARE(m_window->enabledButtons(), 2);
        QCOMPARE(box(key).markedText(), "");
    }

    void completesColumnsAndDefines() {
        type("define.*", "outer = r > 40");
        ui::ExpressionBox& where = box("fold.where");
        where.setFocus();
        for (const auto& [keys, taker] : {std::pair("out", Qt::Key_Tab), std::pair(" and mod", Qt::Key_Return)}) {
            QTest::keyClicks(&where, keys);
            QVERIFY(QApplication::activePopupWidget());
            QTest::keyClick(QApplication::activePopupWidget(), taker);
        }
        QTest::keyClicks(&where, " == 6");
        m_window->settle();
        QCOMPARE(where.text(), "outer and module_id == 6");
        QCOMPARE(headlines(), "1 1");
    }

    void aReadyQuestionFillsTheForm() {
        QMenu& menu = *m_window->find<QPushButton>("questions").menu();
        emit menu.aboutToShow();
        for (QAction* question : menu.actions())
            if (question->text() == "Busiest modules")
                question->trigger();
        m_window->settle();
        QCOMPARE(box("fold.by", 1).text(), "module_id");
        QCOMPARE(listed("groups", "count()"), "3 1 1 1");
    }

    void foldsAnotherTable() {
        m_window->choose("fold.table", "cells");
        type("fold.values", "sum(count)");
        QCOMPARE(listed("groups", "sum(count)"), "6");
    }

    void goShowsAllEventsUntilTheNextEdit() {
        type("fold.by", "layer");
        m_window->goAndWait();
        m_window->settle();
        QCOMPARE(listed("groups", "count()"), "4 3");
        toggle("allEvents");
        QCOMPARE(listed("groups", "count()"), "4 2");
        toggle("allEvents");
        type("fold.where", "z > 0");
        QCOMPARE(listed("groups", "count()"), "3 1");
        QVERIFY(!m_window->find<QCheckBox>("allEvents").isEnabled());
    }

    void aLatePictureOfOlderSettingsLeavesGoOnShow() {
        type("fold.by", "layer");
        m_window->goAndWait();
        type("fold.where", "z > 0");
        ui::Page& page = m_window->page(jobs::fold);
        page.preview();
        m_window->bench().document().setText("fold.where", "");
        page.presentResult(*m_window->bench().runner().result());
        m_window->settle();
        QCOMPARE(listed("groups", "count()"), "4 3");
        QVERIFY(m_window->find<QCheckBox>("allEvents").isChecked());
    }

    void aLatePictureOfTheLastGoIsReplaced() {
        type("fold.by", "layer");
        m_window->goAndWait();
        m_window->settle();
        m_window->page(jobs::fold).preview();
        m_window->page(jobs::fold).go();
        m_window->bench().runner().cancel();
        waitUntil([&] { return !m_window->bench().runner().isRunning(); });
        m_window->settle();
        QVERIFY(!m_window->find<QCheckBox>("allEvents").isChecked());
        QCOMPARE(listed("groups", "count()"), "4 2");
    }
};

SEEDBED_TEST_IN(FoldPageTest, QApplication)

} // namespace seedbed::test

#include "fold_page_test.moc"
