#include "ui/shell/menus.h"

#include "compute/base/core/machine.h"
#include "compute/base/settings/input_settings.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/output_menu.h"
#include "ui/pages/common/page.h"
#include "ui/shell/data_bar.h"
#include "ui/shell/field_watcher.h"
#include "ui/shell/help_window.h"
#include "ui/shell/main_window.h"
#include "ui/shell/panel.h"
#include "ui/shell/result_tab.h"
#include "ui/shell/setting_finder.h"
#include "ui/studies/command_text.h"
#include "ui/tools/devices/devices_panel.h"
#include "ui/tools/import/import_dialog.h"
#include "ui/tools/report/report_dialog.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMenuBar>
#include <QStatusBar>
#include <QTabWidget>

namespace seedbed::ui {
namespace {

void listRecentPaths(QMenu& menu, MainWindow& window) {
    menu.clear();
    for (int number = 0; const QString& path : window.userFolder().recentPaths()) {
        const QString shown = fitted(menu.fontMetrics(), path, 600, Qt::ElideMiddle);
        menu.addAction(QString("&%1  ").arg(++number) + asMenuText(shown), &window,
                       [&window, path] { window.keeper().open({path}); });
    }
    const bool any = !menu.isEmpty();
    menu.addSeparator();
    menu.addAction(any ? "&Clear this list" : "Nothing yet", &window, [&window] { window.userFolder().clearRecent(); })
        ->setEnabled(any);
}

void addOpenEntries(QMenu& menu, MainWindow& window) {
    StudyKeeper& keeper = window.keeper();
    const auto choose = [&](const QString& title, PathKind kind) {
        return [&window, &keeper, title, kind] {
            askForPaths(window, title, kind, keeper.nearbyFolder(),
                        [&keeper](const QStringList& paths) { keeper.open(paths); });
        };
    };
    menu.addAction("&Open…", QKeySequence::Open, &window, choose("Open a study, or files of hits", PathKind::Files));
    menu.addAction("Open &folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, &window,
                   choose("Open a folder of events, or a result", PathKind::Folder))
        ->setObjectName("openFolder");
    QMenu* recent = named("recent", menu.addMenu("Open &recent"));
    QObject::connect(recent, &QMenu::aboutToShow, &window, [recent, &window] { listRecentPaths(*recent, window); });
    QMenu* examples = menu.addMenu("Open e&xample");
    examples->addAction("&Silicon tracker", &window, [&keeper] { keeper.open({"example:silicon"}); });
    examples->addAction("&Time projection chamber", &window, [&keeper] { keeper.open({"example:tpc"}); });
}

QDialog& askAboutColumns(QWidget& window, const QString& file, const Study& study,
                         const std::function<void(Study)>& then) {
    auto* dialog = new ImportDialog(file, study, &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, then] { then(dialog->study()); });
    dialog->open();
    return *dialog;
}

void importTable(QWidget& window, Document& document, StudyKeeper& keeper, const QString& file) {
    askAboutColumns(window, file, document.study(), [&document, &keeper, file](Study study) {
        study.set(settings::inputPaths, {file.toStdString()});
        study.set(settings::inputLayout, std::nullopt).set(settings::inputDetector, std::nullopt);
        document.replace(study);
        keeper.open({file});
    });
}

/// Adds the import dialog to a menu, and has the window open it for data whose columns are not recognised.
void addImportEntry(QMenu& menu, QWidget& window, Workbench& bench, StudyKeeper& keeper) {
    menu.addAction("&Import table…", &window, [&] {
        askForPaths(window, "Import a table of hits", PathKind::File, keeper.nearbyFolder(),
                    [&](const QStringList& paths) { importTable(window, bench.document(), keeper, paths.front()); });
    });
    QObject::connect(&bench.source(), &DataSource::columnsUnknown, &window, [&](const QString& file) {
        const QDialog& dialog = askAboutColumns(window, file, bench.study(), [&bench](const Study& study) {
            bench.document().replace(study);
            bench.source().restart();
        });
        QObject::connect(&dialog, &QDialog::rejected, &bench.source(), &DataSource::giveUp);
    });
}

QString besideData(MainWindow& window) {
    const std::shared_ptr<const Dataset>& data = window.bench().source().data();
    return data && !data->files.empty() ? QFileInfo(toQt(data->files.front().path)).path()
                                        : window.keeper().nearbyFolder();
}

void addFileMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&File");
    StudyKeeper& keeper = window.keeper();
    menu->addAction("&New study", QKeySequence::New, &keeper, &StudyKeeper::startNew);
    addOpenEntries(*menu, window);
    addImportEntry(*menu, window, window.bench(), keeper);
    const QAction* compare = menu->addAction("&Compare with a program's results…", &window, [&window] {
        askForPaths(window, "Open another program's seeds or tracks", PathKind::Files, besideData(window),
                    [&window](const QStringList& paths) { window.resultsOpener().compareWith(paths); });
    });
    QObject::connect(&window.bench(), &Workbench::outsideResultsWanted, compare, &QAction::trigger);
    menu->addSeparator();
    menu->addAction("&Save study", QKeySequence::Save, &window, [&keeper] { keeper.save(); });
    menu->addAction("Save study &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, &window, [&keeper] { keeper.saveAs(); });
    QAction* saveResult = menu->addAction("Save the res&ult of Go…", &window, [&window] { window.resultTab().save(); });
    QObject::connect(menu, &QMenu::aboutToShow, &window, [saveResult, &runner = window.bench().runner()] {
        saveResult->setEnabled(runner.result() && !runner.isSaving());
    });
    addExportMenu(*menu, window);
    menu->addAction("Re&port…", Qt::CTRL | Qt::Key_P, &window, [&window] {
        const bool withTracks = window.currentPage() && window.currentPage()->job() == jobs::tracks;
        (new ReportDialog(window.bench(), &window, withTracks))->open();
    });
    menu->addSeparator();
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, &window, &MainWindow::close);
}

/// On the Result tab, it is the command that gave that result.
void copyCommand(MainWindow& window, std::optional<std::size_t> event) {
    Workbench& bench = window.bench();
    const Page* page = window.currentPage();
    if (!page && window.tabs().currentWidget() != &window.resultTab())
        return window.statusBar()->showMessage("Press “Use its settings” first, and copy from a page.", 4000);
    const std::string command =
        page ? commandFor(page->job(), bench.study(), event)
             : commandFor(bench.runner().result()->summary.job, bench.runner().result()->study, event);
    QApplication::clipboard()->setText(toQt(command));
    window.statusBar()->showMessage("Copied: " + toQt(command), 4000);
}

void addEditMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&Edit");
    Document& document = window.bench().document();
    QAction* undo = menu->addAction("&Undo", QKeySequence::Undo, &document, &Document::undo);
    QAction* redo = menu->addAction("&Redo", &document, &Document::redo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    QAction* reset = menu->addAction("Reset this &setting", Qt::CTRL | Qt::Key_R, &window, [&window, &document] {
        if (const SettingInfo* setting = settingAround(window.focusWidget()))
            document.reset(*setting);
    });
    const auto follow = [=, &window, &document] {
        undo->setText(("&Undo " + asMenuText(document.undoText())).trimmed());
        undo->setEnabled(!document.undoText().isEmpty());
        redo->setText(("&Redo " + asMenuText(document.redoText())).trimmed());
        redo->setEnabled(!document.redoText().isEmpty());
        const SettingInfo* setting = settingAround(window.focusWidget());
        reset->setEnabled(setting && !document.isDefault(*setting));
    };
    QObject::connect(&document, &Document::changed, menu, follow);
    QObject::connect(qApp, &QApplication::focusChanged, menu, follow);
    follow();
    menu->addAction("&Find a setting", Qt::CTRL | Qt::Key_L, &window, [&window] { window.finder().setFocus(); });
    menu->addSeparator();
    menu->addAction("&Copy as command", Qt::CTRL | Qt::SHIFT | Qt::Key_C, &window,
                    [&window] { copyCommand(window, std::nullopt); });
    menu->addAction("Copy as command for this &event", &window,
                    [&window] { copyCommand(window, window.bench().source().shownEvent()); });
}

void addRunMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&Run");
    QAction* preview = menu->addAction("&Preview", Qt::Key_F5, &window, [&window] { window.currentPage()->preview(); });
    QAction* go = menu->addAction("&Go", Qt::CTRL | Qt::Key_Return, &window, [&window] { window.currentPage()->go(); });
    menu->addAction("&Sweep and tune…", Qt::CTRL | Qt::Key_K, &window, [&window] {
        SweepWindow& sweeps = SweepWindow::open(window.bench(), window);
        if (const Page* page = window.currentPage())
            sweeps.judgeLike(page->job());
    });
    menu->addSeparator();
    menu->addActions(window.dataBar().stepActions());
    // The pages were connected first, so they have reconsidered by now.
    const auto gate = [&window, preview, go] {
        preview->setEnabled(window.currentPage() && window.currentPage()->canRun());
        go->setEnabled(preview->isEnabled() && !window.bench().runner().isRunning());
    };
    QObject::connect(&window.bench(), &Workbench::changed, menu, gate);
    QObject::connect(&window.bench().runner(), &Runner::busyChanged, menu, gate);
    QObject::connect(&window.tabs(), &QTabWidget::currentChanged, menu, gate);
    gate();
}

/// Also applies the choice that is remembered.
void addColourEntries(QMenu& menu, const UserFolder& userFolder) {
    auto* group = new QActionGroup(&menu);
    const QString remembered = userFolder.settings().value("colours", "system").toString();
    for (const auto& entry : {std::pair("&System", Theme::System), {"&Light", Theme::Light}, {"&Dark", Theme::Dark}}) {
        const QString name = QString(entry.first).mid(1).toLower();
        QAction* action = group->addAction(menu.addAction(entry.first, &menu, [&userFolder, entry, name] {
            applyTheme(entry.second);
            userFolder.settings().setValue("colours", name);
        }));
        action->setCheckable(true);
        action->setChecked(name == remembered);
        if (name == remembered && entry.second != Theme::System)
            applyTheme(entry.second);
    }
}

void addViewMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&View");
    QTabWidget& tabs = window.tabs();
    for (int i = 0; i < tabs.count(); ++i) {
        QAction* action = menu->addAction("&" + tabs.tabText(i), QKeySequence(QString("Ctrl+%1").arg(i + 1)), &window,
                                          [&tabs, i] { tabs.setCurrentIndex(i); });
        action->setEnabled(tabs.isTabVisible(i));
        QObject::connect(&window.bench().runner(), &Runner::finished, action, [action] { action->setEnabled(true); });
    }
    menu->addSeparator();
    for (int number = tabs.count(); const Panel* panel : window.panels()) {
        panel->toggleViewAction()->setShortcut(QKeySequence(QString("Ctrl+%1").arg(++number)));
        menu->addAction(panel->toggleViewAction());
    }
    menu->addAction(window.devicesPanel().toggleViewAction());
    menu->addSeparator();
    addColourEntries(*menu->addMenu("&Colours"), window.userFolder());
    menu->addAction("Reset the &layout", &window, &MainWindow::resetLayout);
}

/// Where the manual describes the panel that has the focus, or else the tab on show.
QString helpPlaceFor(MainWindow& window) {
    for (const Panel* panel : window.panels())
        if (panel->isVisible() && panel->isAncestorOf(window.focusWidget()))
            return "window.md#the-panels";
    const Page* page = window.currentPage();
    if (page)
        return "window.md#the-" + page->objectName() + "-page";
    return window.tabs().currentWidget() == &window.resultTab() ? "window.md#the-result-tab" : "results.md";
}

void addHelpMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&Help");
    menu->addAction("&Help on this page", Qt::Key_F1, &window,
                    [&window] { HelpWindow::open(window, helpPlaceFor(window)); });
    menu->addAction("&Mouse and keys", &window, [&window] { HelpWindow::open(window, "window.md#mouse-and-keys"); });
    menu->addAction("&Tutorial", &window, [&window] { HelpWindow::open(window, "tutorial.md"); });
    menu->addSeparator();
    menu->addAction("&About Seedbed", &window, [&window] {
        QMessageBox::about(&window, "About Seedbed",
                           "Seedbed " + toQt(version()) + "\n\nA workbench for tuning particle-track finding.");
    });
}

} // namespace

void addMenus(MainWindow& window) {
    addFileMenu(window);
    addEditMenu(window);
    addRunMenu(window);
    addViewMenu(window);
    addHelpMenu(window);
}

} // namespace seedbed::ui
