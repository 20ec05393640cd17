#include "ui/shell/main_window.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/table_actions.h"
#include "ui/pages/common/page.h"
#include "ui/pages/page_list.h"
#include "ui/shell/data_bar.h"
#include "ui/shell/menus.h"
#include "ui/shell/notices.h"
#include "ui/shell/panel.h"
#include "ui/shell/result_tab.h"
#include "ui/shell/setting_finder.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/tab_order.h"
#include "ui/shell/welcome.h"
#include "ui/studies/study_words.h"
#include "ui/tools/devices/devices_panel.h"
#include "ui/tools/results/stored_result_view.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScreen>
#include <QTabBar>

namespace seedbed::ui {
namespace {

QStringList localPaths(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls())
        if (url.isLocalFile())
            paths.push_back(url.toLocalFile());
    return paths;
}

} // namespace

MainWindow::MainWindow(const WindowOptions& options, const QString& userPath)
    : m_userFolder(userPath),
      m_bench(options),
      m_keeper(m_bench, m_userFolder, *this, toQt(options.studyFile)),
      m_watcher(m_bench.document(), *this),
      m_result(new ResultTab(m_bench)),
      m_devicesPanel(new DevicesPanel(m_bench)) {
    setWindowIcon(QIcon(":/icons/seedbed.svg"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    m_dataBar = named("dataBar", new DataBar(m_bench, addPanels()));
    addToolBar(m_dataBar);
    setStatusBar(new StatusBar(m_bench));
    setCentralWidget(new QWidget);
    tightColumnIn(centralWidget(), {makeWelcome(*this), new Notices(m_bench, m_keeper), {m_tabs, 1}}, 2);
    addPages();
    addFinder();
    addDockWidget(Qt::BottomDockWidgetArea, m_devicesPanel);
    m_devicesPanel->hide();
    addMenus(*this);
    orderTabsByLayout(*this);

    connect(&m_keeper, &StudyKeeper::changed, this, &MainWindow::retitle);
    connect(&m_bench.runner(), &Runner::finished, this, &MainWindow::presentResult);
    connect(&m_keeper, &StudyKeeper::resultWanted, this, [this](const QString& folder) {
        showResultFolder(*m_tabs, folder, [this](const QString& file) { m_keeper.open({file}); });
    });
    retitle();
    resize(QSize(1600, 1000).boundedTo(screen()->availableSize() - QSize(8, 30))); // less its frame
    m_layout.emplace(m_userFolder, *this, *m_tabs).restore();
    if (!options.resultFolder.empty())
        m_keeper.open({toQt(options.resultFolder)});
    m_tabs->setFocus();
    QTimer::singleShot(0, &m_keeper, &StudyKeeper::greet);
}

MainWindow::~MainWindow() {
    // The widgets use the workbench, so they go before it.
    m_bench.stopAll();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QList<QAction*> MainWindow::addPanels() {
    m_panels = makePanels(m_bench);
    QList<QAction*> toggles;
    for (Panel* panel : m_panels) {
        addDockWidget(Qt::RightDockWidgetArea, panel);
        panel->hide();
        toggles.push_back(panel->toggleViewAction());
        toggles.back()->setToolTip(panel->windowTitle() + " settings, which serve every page");
        // A small screen has room for one.
        connect(panel, &Panel::visibilityChanged, this, [this, panel](bool visible) {
            for (Panel* other : m_panels)
                if (visible && other != panel)
                    other->hide();
        });
    }
    // The Device panel is seldom needed, so it is left to the menu.
    toggles.pop_back();
    return toggles;
}

void MainWindow::addPages() {
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Pages");
    m_pages = makePages(m_bench);
    for (Page* added : m_pages) {
        m_tabs->addTab(added, added->title() + ": " + added->words().purpose);
        connect(added, &Page::fieldWanted, this, [this](const QString& key) { showField(key.toStdString()); });
        connect(added, &Page::sweepWanted, this,
                [this](const QString& key) { SweepWindow::open(m_bench, *this).offerOnly(key.toStdString()); });
    }
    m_tabs->setTabVisible(m_tabs->addTab(m_result, "Result"), false);
}

void MainWindow::addFinder() {
    std::vector<SettingFinder::Entry> entries;
    for (const SettingInfo* setting : allSettings()) {
        if (const Page* page = pageWithField(setting->key))
            entries.push_back({setting, page->title()});
        else if (const Panel* panel = panelWithField(setting->key))
            entries.push_back({setting, panel->windowTitle() + " panel"});
    }
    m_finder = new SettingFinder(std::move(entries));
    auto* corner = new QWidget;
    rowIn(corner, {m_finder})->setContentsMargins(0, 0, 6, 2);
    m_tabs->setCornerWidget(corner);
    connect(m_finder, &SettingFinder::chosen, this, [this](const QString& key) { showField(key.toStdString()); });
}

void MainWindow::retitle() {
    // Qt puts the mark of a modified study in the place of [*], and reads [*][*] as those letters themselves.
    const auto literal = [](QString name) { return name.replace("[*]", "[*][*]"); };
    setWindowTitle(literal(m_keeper.name()) + "[*] – " + literal(toQt(inputName(m_bench.study()))) + " – Seedbed");
    setWindowModified(m_keeper.isModified());
}

Page& MainWindow::page(const Job& job) const {
    return **std::ranges::find(m_pages, job, &Page::job);
}

Page* MainWindow::currentPage() const {
    return qobject_cast<Page*>(m_tabs->currentWidget());
}

void MainWindow::showPage(const Job& job) {
    m_tabs->setCurrentWidget(&page(job));
}

/// A later page only borrows it.
Page* MainWindow::pageWithField(std::string_view key) const {
    const auto found = std::ranges::find_if(m_pages, [key](const Page* page) { return page->form().hasField(key); });
    return found == m_pages.end() ? nullptr : *found;
}

Panel* MainWindow::panelWithField(std::string_view key) const {
    const auto found =
        std::ranges::find_if(m_panels, [key](const Panel* panel) { return panel->form().hasField(key); });
    return found == m_panels.end() ? nullptr : *found;
}

void MainWindow::showField(std::string_view key) {
    Form* form = nullptr;
    if (Page* page = pageWithField(key)) {
        m_tabs->setCurrentWidget(page);
        form = &page->form();
    } else if (Panel* panel = panelWithField(key)) {
        panel->show();
        form = &panel->form();
    } else {
        return;
    }
    form->reveal(key);
    if (!form->applies(findSetting(key)))
        statusBar()->showMessage("This setting has no effect with the present data and settings.", 6000);
}

void MainWindow::presentResult() {
    const Result& result = *m_bench.runner().result();
    Page& own = currentPage() && currentPage()->job() == result.summary.job ? *currentPage() : page(result.summary.job);
    m_tabs->setTabVisible(m_tabs->indexOf(m_result), true);
    // A user who has carried on working is not interrupted.
    const bool waited = currentPage() == &own && result.study == m_bench.study();
    if (!own.presentResult(result) && waited)
        m_tabs->setCurrentWidget(m_result);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPaths(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_resultsOpener.openDropped(localPaths(*event->mimeData()));
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

QStringList MainWindow::unfinishedWork() {
    QStringList work;
    if (m_bench.runner().isRunning())
        work << "Go is still running.";
    if (const auto* sweeps = findChild<SweepWindow*>(); sweeps && sweeps->sweeper().isUnsaved())
        work << "The last sweep is not saved.";
    if (isExportingTable(*this))
        work << "A table is still being exported.";
    return work;
}

void MainWindow::askAndClose() {
    const QStringList work = unfinishedWork();
    // Nothing is given up until every question has been answered.
    const auto askToSave = [this, work] {
        m_result->afterAsking([this, work] {
            // The window stays usable while a result is saved, so more may have been started.
            if (!std::ranges::all_of(unfinishedWork(), [&](const QString& job) { return work.contains(job); }))
                return askAndClose();
            m_keeper.afterAsking([this] {
                const QScopedValueRollback answered(m_mayClose, true);
                m_keeper.close();
                close();
            });
        });
    };
    if (work.isEmpty())
        return askToSave();
    askUser(*this, "Unfinished work", work.join(' ') + " Close all the same?",
            {{"Cancel", QMessageBox::RejectRole}, {"C&lose", QMessageBox::DestructiveRole, askToSave}});
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_mayClose && (m_keeper.isModified() || m_result->isUnsaved() || !unfinishedWork().isEmpty())) {
        event->ignore();
        return askAndClose();
    }
    m_layout->store();
    m_bench.stopAll();
    QMainWindow::closeEvent(event);
}

} // namespace seedbed::ui
