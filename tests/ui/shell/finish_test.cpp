#include "compute/base/core/files.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/pages/grid/grid_page.h"
#include "ui/shell/help_window.h"
#include "ui/shell/panel.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QShortcut>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>

namespace seedbed::test {

class FinishTest : public QObject {
    Q_OBJECT

    static ui::WindowOptions quickly() { return {.study = smallExample(), .device = "reference"}; }

    static QString describe(const QWidget* widget) {
        QString path = widget->metaObject()->className();
        for (; widget; widget = widget->parentWidget())
            path += widget->objectName().isEmpty() ? "" : " in " + widget->objectName();
        return path;
    }

    /// Qt would read out a list's present entry, or a button's symbol, for want of a name.
    static bool isNamed(QWidget* control) {
        const QList<QLabel*> labels = control->parentWidget()->findChildren<QLabel*>();
        const auto* button = qobject_cast<QAbstractButton*>(control);
        return !control->accessibleName().isEmpty() || std::ranges::count(labels, control, &QLabel::buddy) > 0 ||
               (button && std::ranges::any_of(button->text(), [](QChar sign) { return sign.isLetter(); }));
    }

    static QWidgetList tabStops(Driver& window) {
        QWidgetList stops;
        for (window.tabs().setFocus(); !stops.contains(window.focusWidget()); window.press(Qt::Key_Tab))
            stops.push_back(window.focusWidget());
        return stops;
    }

private slots:
    void everyControlHasAName() {
        Driver window(quickly());
        window.goAndWait();
        ui::SweepWindow::open(window.bench(), window);
        ui::HelpWindow::open(window, "window.md");
        QStringList nameless;
        int controls = 0;
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            const bool isPartOfAnother = widget->focusProxy() || widget->objectName().startsWith("qt_") ||
                                         widget->window()->windowType() == Qt::Popup ||
                                         widget->inherits("QTableCornerButton");
            if (isPartOfAnother || !(widget->focusPolicy() & Qt::TabFocus || widget->inherits("QAbstractButton")))
                continue;
            ++controls;
            if (!isNamed(widget))
                nameless << describe(widget);
        }
        QVERIFY(controls > 200);
        QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join("; ")));
    }

    void tabRunsDownTheFormThenToTheViewsAndMissesNothing() {
        Driver window(quickly());
        for (const Job& job : {jobs::grid, jobs::booklet, jobs::tracks, jobs::fold}) {
            window.showPage(job);
            window.settle();
            const QWidgetList stops = tabStops(window);
            const ui::Page& page = window.page(job);
            QCOMPARE(stops[1]->objectName(), job == jobs::fold ? "questions" : "preset");
            qsizetype next = 1;
            for (int above = 0; page.form().isAncestorOf(stops[next]); ++next) {
                const int bottom = stops[next]->mapTo(page.form().widget(), stops[next]->rect().bottomLeft()).y();
                QVERIFY2(bottom > above, qPrintable(describe(stops[next])));
                above = bottom - stops[next]->height();
            }
            QCOMPARE(stops[next]->objectName(), "live");
            for (QWidget* widget : page.findChildren<QWidget*>())
                if (widget->isVisible() && widget->isEnabled() && widget->focusPolicy() & Qt::TabFocus)
                    QVERIFY2(widget->focusProxy() || stops.contains(widget), qPrintable(describe(widget)));
        }
    }

    void noKeysMeanTwoThings() {
        const Driver window(quickly());
        QList<QKeySequence> taken;
        for (const QAction* title : window.menuBar()->actions()) {
            QList<QKeySequence> letters{QKeySequence()};
            taken << QKeySequence::mnemonic(title->text());
            for (const QAction* entry : title->menu()->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(entry->text());
                QVERIFY2(letter.isEmpty() || !letters.contains(letter), qPrintable(entry->text()));
                letters << letter;
                taken << entry->shortcuts();
            }
        }
        for (const QShortcut* shortcut : window.findChildren<QShortcut*>(Qt::FindDirectChildrenOnly))
            taken << shortcut->keys();
        for (const QAbstractButton* button : window.findChildren<QAbstractButton*>())
            QVERIFY2(!taken.contains(QKeySequence::mnemonic(button->text())), qPrintable(button->text()));
        for (const QKeySequence& keys : taken)
            QVERIFY2(taken.count(keys) == 1, qPrintable(keys.toString()));
    }

    void everyPageFitsASmallScreenBesideEveryPanel() {
        Driver window(quickly());
        for (const Job& job : {jobs::grid, jobs::booklet, jobs::tracks, jobs::fold}) {
            window.showPage(job);
            for (ui::Panel* panel : window.panels()) {
                panel->show();
                window.settle();
                QVERIFY(window.minimumSizeHint().width() <= 1366 && window.minimumSizeHint().height() <= 700);
                for (const ui::Form* form : {&panel->form(), &window.page(job).form()})
                    QVERIFY(form->widget()->width() <= form->viewport()->width());
            }
        }
    }

    void f1OpensTheManualAtThePresentPage() {
        Driver window(quickly());
        const auto headingOnTop = [&] {
            window.press(Qt::Key_F1);
            auto& text = *window.find<ui::HelpWindow>().findChild<QTextBrowser*>();
            return text.cursorForPosition({20, 10}).block().text();
        };
        QCOMPARE(headingOnTop(), "The Grid page");
        window.goAndWait();
        QCOMPARE(headingOnTop(), "The Result tab");
        window.showPage(jobs::booklet);
        QCOMPARE(headingOnTop(), "The Booklet page");
        window.showPage(jobs::fold);
        QCOMPARE(headingOnTop(), "The Fold page");
        window.showField("example.layers");
        QCOMPARE(headingOnTop(), "The Design page");
        window.showField("misalign.seed");
        QCOMPARE(headingOnTop(), "The panels");
    }

    void liveLeavesAHugeGridToPreview() {
        SKIP_WITHOUT_DEVICE();
        const Folder folder;
        Driver window;
        window.drop(folder.write("hits.csv", "x,y,z\n30,0,1\n60,0,2\n"));
        window.type("grid.phi_bins", "8192");
        window.settle();
        const ui::GridScene& scene = static_cast<ui::GridPage&>(window.page(jobs::grid)).scene();
        window.type("grid.bins", "8200");
        window.settle();
        QVERIFY(scene.plan->bins <= 820);
        VERIFY_CONTAINS(window.textOf("badge"), "takes 256");
        window.press(Qt::Key_F5);
        window.settle();
        QCOMPARE(scene.plan->bins, 8200u);
        window.type("grid.bins", "8");
        window.settle();
        QCOMPARE(scene.plan->bins, 8u);
    }

    void comparedTablesTakeTurnsBesideAPanel() {
        Driver window(quickly());
        window.showPage(jobs::booklet);
        window.settle();
        window.click("pin");
        window.type("misalign.seed", "2");
        window.showTab("Compare");
        const QTableView& settings = *window.find<QWidget>("changedSettings").findChild<QTableView*>();
        QVERIFY(settings.isVisible() && settings.model()->rowCount() == 1);
        QVERIFY(settings.horizontalHeader()->length() <= settings.viewport()->width());
        window.showTab("Lost and gained");
        QVERIFY(!settings.isVisible() && window.find<QWidget>("changedParticles").isVisible());
    }

    void aPageWithoutDataSaysWhatToDo() {
        const Folder folder;
        const Driver window({.study = Study().setText("input.paths", folder.path().string()), .device = "reference"});
        VERIFY_CONTAINS(window.textOf("badge"), "Drop files");
    }

    void aGeometryAloneIsDrawn() {
        Driver window(quickly());
        const Folder folder;
        window.drop(folder.write("detectors.csv", readFile(sourcePath("tests/fuzz/seeds/geometry/trackml"))));
        window.settle();
        VERIFY_CONTAINS(window.textOf("dataWarnings"), "geometry without hits");
        for (const Job& job : {jobs::grid, jobs::booklet, jobs::tracks, jobs::fold}) {
            window.showPage(job);
            window.settle();
            QCOMPARE(window.textOf("previewFailure"), "");
            QVERIFY(!window.currentPage()->isStale());
        }
    }

    void questionsAboutTruthNeedTruth() {
        const Folder folder;
        Driver window(quickly());
        const auto offersFakeRate = [&] {
            QMenu* menu = window.page(jobs::fold).findChild<QPushButton*>("questions")->menu();
            emit menu->aboutToShow();
            return std::ranges::count(menu->actions(), "Fake rate against η", &QAction::text) > 0;
        };
        QVERIFY(offersFakeRate());
        window.drop(folder.write("hits.csv", "x,y,z\n30,0,1\n"));
        window.settle();
        QVERIFY(!offersFakeRate());
    }

    void keysSeparatedByCommasAreSentToTheirBoxes() {
        Driver window(quickly());
        window.type("fold.by", "layer, cell");
        VERIFY_CONTAINS(window.problemOf("fold.by"), "a box of its own");
        window.type("fold.by", "bin(z, 2, 0, 1)");
        QCOMPARE(window.problemOf("fold.by"), "");
    }
};

SEEDBED_TEST_IN(FinishTest, QApplication)

} // namespace seedbed::test

#include "finish_test.moc"
