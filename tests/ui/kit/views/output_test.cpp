#include "compute/base/core/files.h"
#include "compute/input/archives/extras.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/support/csv_text.h"
#include "tests/support/pdf_text.h"
#include "tests/support/python.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/picture_file.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QSignalSpy>
#include <QSvgRenderer>
#include <QTabWidget>
#include <QTableView>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

#include <numeric>

namespace seedbed::test {

class OutputTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::optional<Driver> m_window;

    /// Answers the file dialog that `action` opens, and returns the file's path.
    std::filesystem::path saveAs(std::string_view name, const std::function<void()>& action) {
        std::filesystem::path path = m_folder.path() / name;
        QTimer::singleShot(0, [this, path] { m_window->choosePath(path); });
        action();
        m_window->activateWindow();
        waitUntil([this] { return m_window->isActiveWindow(); });
        return path;
    }

    static QAction& entryOf(const QWidget& menu, const QString& start) {
        for (QAction* action : menu.actions())
            if (action->text().remove('&').startsWith(start))
                return *action;
        throw std::runtime_error("there is no entry " + start.toStdString());
    }

    void saveHistogramOf(const ui::Plot& plot, std::string_view name) {
        QContextMenuEvent click(QContextMenuEvent::Mouse, {50, 50}, {});
        QApplication::sendEvent(plot.canvas(), &click);
        auto* menu = static_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu && entryOf(*menu, "Save histogram").isEnabled());
        QAction& entry = entryOf(*menu, "Save histogram");
        saveAs(name, [&] {
            menu->hide();
            entry.trigger();
        });
    }

    /// One that no page listens to.
    ui::TableView& loneTable() {
        auto* table = new ui::TableView("Lone");
        table->setParent(&*m_window);
        table->show();
        return *table;
    }

    static QString copiedBy(const std::function<void()>& action) {
        QApplication::clipboard()->clear();
        action();
        waitUntil([] { return !QApplication::clipboard()->text().isEmpty(); });
        return QApplication::clipboard()->text();
    }

private slots:
    void init() {
        const std::string hits = m_folder.write("hits.csv", "hit_id,x,y,z,volume_id,layer_id,particle_id,@note\n"
                                                            "1,30,0,30,1,1,900719925490876417,=1+1\n"
                                                            "2,0,30,-30,1,1,0,<b>\n"
                                                            "3,70,0,70,1,2,900719925490876417,c\n"
                                                            "4,120,0,120,1,3,900719925490876417,c\n");
        Study study = Study().setText("input.paths", hits).setText("grid.bins", "2").setText("grid.phi_bins", "4");
        m_window.emplace(ui::WindowOptions{study.setText("fold.by", "bin(z, 2, 0, 100)"), "reference"});
    }
    void cleanup() { m_window.reset(); }

    void aPlotIsSavedInTheFormatThatItsSuffixNames() {
        m_window->showTab("Cells and hits");
        auto& plot = m_window->find<ui::Plot>("histogram");
        plot.setFocus();
        const auto press = [&] { QTest::keyClick(plot.canvas(), Qt::Key_E, Qt::ControlModifier); };
        QVERIFY(QImage(saveAs("plain", press).concat(".png").c_str()).width() >= 1040);
        const std::filesystem::path svg = saveAs("plot.svg", press);
        QVERIFY(QSvgRenderer(QString(svg.c_str())).isValid());
        VERIFY_CONTAINS(readFile(svg), ">hits in cell<");
        QVERIFY(readFile(svg).find("<image") == std::string::npos);
        QTest::keyClick(plot.canvas(), Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->image().convertToFormat(QImage::Format_RGB32),
                 QImage((m_folder.path() / "plain.png").c_str()));

        SKIP_WITHOUT_PDFTOTEXT();
        plot.zoomTo({100, 140}, {1, 10});
        const std::string text = pdfText(saveAs("plot.PDF", press)).toStdString();
        for (const char* part : {"Hits per cell", "occupied", "120"})
            VERIFY_CONTAINS(text, part);
    }

    void aPlotOffersItsFigureToTheMouse() {
        auto& plot = m_window->find<ui::Plot>("map");
        auto& button = *plot.findChild<QAbstractButton*>("makeFigure");
        QEnterEvent entering({}, {}, {});
        QApplication::sendEvent(&plot, &entering);
        QVERIFY(button.isVisible());
        button.click();
        QVERIFY(m_window->find<QWidget>("figureDialog").isVisible());
    }

    void theShortcutMakesAFigureOfThePlotUnderThePointer() {
        m_window->showTab("Cells and hits");
        const auto& plot = m_window->find<ui::Plot>("histogram");
        m_window->find<ui::Plot>("map").setFocus();
        QTest::mouseMove(m_window->windowHandle(), plot.mapTo(&*m_window, plot.rect().center()));
        m_window->press(Qt::CTRL | Qt::Key_F);
        QCOMPARE(m_window->find<QLineEdit>("figureTitle").text(), "Hits per cell");
    }

    void savingBeginsWhereTheLastFileWentAndNotAtTheData() {
        const auto save = [&] { m_window->find<ui::Plot>("map").findChild<ui::PlotExport*>()->exportPicture(); };
        const std::filesystem::path saved = saveAs("first.png", save);
        const Folder data;
        QFileDialog().setDirectory(data.path().c_str());
        QString begun;
        QTimer::singleShot(0, [&] {
            begun = m_window->find<QFileDialog>().directory().path();
            m_window->find<QFileDialog>().reject();
        });
        save();
        QCOMPARE(begun.toStdString(), saved.parent_path().string());
    }

    void aFailureIsToldAndLeavesNoFile() {
        m_window->find<ui::Plot>("map").setFocus();
        const std::filesystem::path path = m_folder.path() / "map.jpeg";
        QTimer::singleShot(0, [&] { m_window->choosePath(path); });
        QTest::keyClick(&*m_window, Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(m_window->find<QMessageBox>().text().toStdString(), ".png, .svg or .pdf");
        QVERIFY(!exists(path));
    }

    void aUsersTextStaysTextInAPicture() {
        const ui::PlotContent content{.x = {"<b>a&b</b>"}};
        ui::savePicture({{"</text><i>", {}, content}, {400, 300}, ui::Inks::onPaper()},
                        {m_folder.path() / "text.svg", OutputKind::Svg, {}});
        QVERIFY(QSvgRenderer(QString((m_folder.path() / "text.svg").c_str())).isValid());
        VERIFY_CONTAINS(readFile(m_folder.path() / "text.svg"), "&lt;b&gt;a&amp;b");
    }

    void theFileMenuListsWhatIsOnShow() {
        auto& menu = m_window->find<QMenu>("exportMenu");
        emit menu.aboutToShow();
        QMenu& display = *entryOf(menu, "r–z").menu();
        QVERIFY(!entryOf(display, "Save histogram").isEnabled());
        VERIFY_CONTAINS(readFile(saveAs("rz.svg", [&] { entryOf(display, "Save picture").trigger(); })), "<image");
        m_window->showTab("Cells and hits");
        emit menu.aboutToShow();
        QVERIFY(entryOf(*entryOf(menu, "Layer 0, all cells").menu(), "Save all rows").isEnabled());
    }

    void thumbnailsLossesAndGaugesAreSavedToo() {
        auto& menu = m_window->find<QMenu>("exportMenu");
        const auto saved = [&](const QString& view, const QString& entry, std::string_view name) {
            emit menu.aboutToShow();
            return readFile(saveAs(name, [&] { entryOf(*entryOf(menu, view).menu(), entry).trigger(); }));
        };
        QCOMPARE(QByteArray::fromStdString(saved("Layers", "Save picture", "layers.svg")).count("<image"), 3);

        m_window->bench().document().setText("booklet.cot_theta_max", "0.5");
        m_window->showPage(jobs::booklet);
        m_window->showTab("Losses");
        waitUntil([&] { return m_window->find<QListWidget>("reasons").count() > 0; });
        VERIFY_CONTAINS(saved("Losses by reason", "Save picture", "losses.svg"), ">Largest |");
        VERIFY_CONTAINS(saved("Losses by reason", "Save histogram", "losses.json"), "booklet.cot_theta_max");
        VERIFY_CONTAINS(saved("Largest |η| of true", "Save picture", "gauge.svg"), "removes 1 of 1 true triplet");
    }

    void rowsAreCopiedAsShownAndStayText() {
        ui::TableView& table = loneTable();
        table.setTable({{"=id", std::vector<std::uint64_t>{2, 900719925490876417}},
                        {"note", Column::text(std::vector<std::string>{"＝1", "a\t=1"})}});
        table.view()->sortByColumn(0, Qt::DescendingOrder);
        table.view()->selectRow(1);
        table.view()->setFocus();
        QCOMPARE(copiedBy([&] { QTest::keyClick(table.view(), Qt::Key_C, Qt::ControlModifier); }),
                 "'=id\tnote\n2\t'＝1\n");
        QCOMPARE(copiedBy([&] { entryOf(*table.view(), "Copy all").trigger(); }),
                 "'=id\tnote\n900719925490876417\t\"a\t=1\"\n2\t'＝1\n");
    }

    void realsAreRoundedOnScreenAndCopiedExactly() {
        ui::TableView& table = loneTable();
        table.setTable({{"pt", std::vector{1.9740231F, 250.0F}},
                        {"sum", std::vector{12345678.25, 0.5}},
                        {"time", std::vector{1700000000.25, 1700000010.0}}});
        const auto shown = [&](int column) { return table.view()->model()->index(0, column).data().toString(); };
        QCOMPARE(shown(0) + " " + shown(1) + " " + shown(2), "1.974 12345678 1700000000.25");
        VERIFY_CONTAINS(copiedBy([&] { entryOf(*table.view(), "Copy all").trigger(); }).toStdString(),
                        "1.9740231\t12345678.25");
    }

    void focusAlonePicksNoRow() {
        ui::TableView& table = loneTable();
        table.setTable({{"n", std::vector<std::uint32_t>{1, 2}}});
        const QSignalSpy picks(&table, &ui::TableView::rowPicked);
        table.view()->setFocus(Qt::TabFocusReason);
        QCOMPARE(table.view()->currentIndex().row(), 0);
        QCOMPARE(picks.count(), 0);
        QTest::keyClick(table.view(), Qt::Key_Down);
        QCOMPARE(picks.count(), 1);
    }

    void aLongTableIsSavedWholeButNotCopied() {
        std::vector<std::uint32_t> numbers(1 << 20);
        std::iota(numbers.begin(), numbers.end(), 0);
        ui::TableView& table = loneTable();
        table.setTable({{"n", numbers}});
        const std::filesystem::path path = saveAs("long.csv", [&] { entryOf(*table.view(), "Save all").trigger(); });
        waitUntil([&] { return exists(path); });
        QVERIFY(readFile(path) == toCsv(table.table()));
        entryOf(*table.view(), "Copy all").trigger();
        VERIFY_CONTAINS(m_window->find<QMessageBox>().text().toStdString(), "1,048,576 rows are more than");
    }

    void histLoadsEveryPagesHistograms() {
        saveHistogramOf(m_window->find<ui::Plot>("map"), "map.json");
        saveHistogramOf(m_window->find<ui::Plot>("histogram"), "cells.json");
        m_window->showPage(jobs::booklet);
        m_window->showTab("Blocks");
        saveHistogramOf(m_window->find<ui::Plot>("seedRows"), "rows.json");
        saveHistogramOf(m_window->find<ui::Plot>("blocks"), "blocks.json");
        m_window->showPage(jobs::fold);
        m_window->settle();
        saveHistogramOf(m_window->find<ui::Plot>(), "fold.json");
        const auto printed = runPython(extrasFolder() / "bin/python", "hist", R"(
import json, uhi.io.json
for name in "map", "cells", "rows", "blocks", "fold":
    for saved in json.load(open(name + ".json"), object_hook=uhi.io.json.object_hook).values():
        h = hist.Hist(saved)
        print(h.axes[0].edges.round(1).tolist(), h.values(flow=True).tolist())
)",
                                       m_folder.path());
        if (!printed)
            QSKIP("there is no Python with hist; ./dev extras installs one");
        QCOMPARE(*printed, "[-30.0, 0.0, 30.0] [[0, 0, 0, 1], [0, 0, 1, 0]]\n"
                           "[-0.5, 0.5, 1.5] [6, 2]\n"
                           "[-0.5, 0.5, 1.5, 2.5] [[0, 0, 1], [0, 0, 0], [0, 0, 0]]\n"
                           "[-0.5, 0.5] [1]\n"
                           "[0.0, 50.0, 100.0] [1, 1, 1, 1]\n");
    }
};

SEEDBED_TEST_IN(OutputTest, QApplication)

} // namespace seedbed::test

#include "output_test.moc"
