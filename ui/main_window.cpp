#include "ui/main_window.h"

#include "compute/core/machine.h"
#include "ui/frame/data_bar.h"
#include "ui/frame/notices.h"
#include "ui/frame/panel.h"
#include "ui/frame/result_tab.h"
#include "ui/frame/status_bar.h"
#include "ui/pages/page.h"
#include "ui/pages/page_list.h"
#include "ui/plain_text.h"
#include "ui/sweep/sweep_window.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QTabWidget>

namespace seedbed::ui {
namespace {

QStringList localPaths(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls())
        if (url.isLocalFile())
            paths.push_back(url.toLocalFile());
    return paths;
}

constexpr const char* controlsHelp = "In any plot, the wheel zooms, a drag pans and a double click shows it all again. "
                                     "With the focus on it, so do + and −, the arrow keys and Home.\n\n"
                                     "A click picks what is under the mouse, and Space what is in the middle. "
                                     "The other views follow.\n\n"
                                     "Rest the mouse on a setting or a figure to learn what it means.";

} // namespace

MainWindow::MainWindow(const WindowOptions& options)
    : m_bench(options), m_tabs(new QTabWidget), m_result(new ResultTab(m_bench)) {
    setWindowIcon(QIcon(":/icons/seedbed.svg"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    m_dataBar = new DataBar(m_bench, addPanels());
    addToolBar(m_dataBar);
    setStatusBar(new StatusBar(m_bench));
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(new Notices(m_bench));
    column->addWidget(m_tabs, 1);
    addPages();
    addFileMenu();
    addRunMenu();
    addViewMenu();
    menuBar()->addMenu("&Tools")->addAction("&Sweep…", Qt::CTRL | Qt::Key_K, this,
                                            [this] { SweepWindow::open(m_bench, *this); });
    addHelpMenu();

    const auto retitle = [this] { setWindowTitle(m_dataBar->inputName() + " – Seedbed"); };
    connect(&m_bench.source(), &DataSource::changed, this, retitle);
    connect(&m_bench.runner(), &Runner::finished, this, &MainWindow::presentResult);
    retitle();
    resize(QSize(1600, 1000).boundedTo(screen()->availableSize() - QSize(0, 30)));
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
    m_pages = makePages(m_bench);
    for (Page* added : m_pages) {
        m_tabs->addTab(added, capitalised(nameOf(added->job())));
        connect(added, &Page::fieldWanted, this, [this](const QString& key) { showField(key.toStdString()); });
    }
    m_tabs->setTabVisible(m_tabs->addTab(m_result, "Result"), false);
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction("&Open files…", QKeySequence::Open, this,
                    [this] { open(QFileDialog::getOpenFileNames(this, "Open files of hits")); });
    menu->addAction("Open &folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                    [this] { open({QFileDialog::getExistingDirectory(this, "Open a folder of events")}); });
    menu->addAction("Open &study…", this,
                    [this] { open({QFileDialog::getOpenFileName(this, "Open a study", {}, "Studies (*.toml)")}); });
    QMenu* examples = menu->addMenu("Open &example");
    examples->addAction("&Silicon tracker", this, [this] { open({"example:silicon"}); });
    examples->addAction("&Time projection chamber", this, [this] { open({"example:tpc"}); });
    menu->addSeparator();
    QAction* save = menu->addAction("Save &result…", m_result, &ResultTab::save);
    connect(menu, &QMenu::aboutToShow, this,
            [this, save] { save->setEnabled(m_bench.runner().result() && !m_bench.runner().isSaving()); });
    menu->addSeparator();
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &MainWindow::close);
}

void MainWindow::addRunMenu() {
    QMenu* menu = menuBar()->addMenu("&Run");
    QAction* preview = menu->addAction("&Preview", Qt::Key_F5, this, [this] { currentPage()->preview(); });
    QAction* go = menu->addAction("&Go", Qt::CTRL | Qt::Key_Return, this, [this] { currentPage()->go(); });
    menu->addSeparator();
    menu->addActions(m_dataBar->stepActions());
    // The pages were connected first, so they have reconsidered by now.
    const auto gate = [this, preview, go] {
        preview->setEnabled(currentPage() && currentPage()->canRun());
        go->setEnabled(preview->isEnabled() && !m_bench.runner().isRunning());
    };
    connect(&m_bench, &Workbench::changed, menu, gate);
    connect(&m_bench.runner(), &Runner::busyChanged, menu, gate);
    connect(m_tabs, &QTabWidget::currentChanged, menu, gate);
    gate();
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    for (int i = 0; i < std::ssize(m_pages); ++i)
        menu->addAction(m_tabs->tabText(i), QKeySequence(QString("Ctrl+%1").arg(i + 1)), this,
                        [this, i] { m_tabs->setCurrentIndex(i); });
    menu->addSeparator();
    for (const Panel* panel : m_panels)
        menu->addAction(panel->toggleViewAction());
    menu->addSeparator();
    QMenu* colours = menu->addMenu("&Colours");
    auto* themes = new QActionGroup(colours);
    for (const auto& entry : {std::pair("&System", Theme::System), {"&Light", Theme::Light}, {"&Dark", Theme::Dark}}) {
        QAction* action =
            themes->addAction(colours->addAction(entry.first, this, [entry] { applyTheme(entry.second); }));
        action->setCheckable(true);
        action->setChecked(entry.second == Theme::System);
    }
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu("&Help");
    menu->addAction("&Mouse and keys", QKeySequence::HelpContents, this,
                    [this] { QMessageBox::information(this, "Mouse and keys", controlsHelp); });
    menu->addAction("&About Seedbed", this, [this] {
        QMessageBox::about(this, "About Seedbed",
                           "Seedbed " + toQt(version()) + "\n\nA workbench for tuning particle-track finding.");
    });
}

Page& MainWindow::page(Job job) const {
    return **std::ranges::find(m_pages, job, &Page::job);
}

Page* MainWindow::currentPage() const {
    return qobject_cast<Page*>(m_tabs->currentWidget());
}

void MainWindow::showPage(Job job) {
    m_tabs->setCurrentWidget(&page(job));
}

void MainWindow::showField(std::string_view key) {
    for (Page* some : m_pages) {
        if (some->form().hasField(key)) {
            m_tabs->setCurrentWidget(some);
            some->form().reveal(key);
        }
    }
    for (Panel* panel : m_panels) {
        if (panel->form().hasField(key)) {
            panel->show();
            panel->form().reveal(key);
        }
    }
}

void MainWindow::open(const QStringList& paths) {
    if (paths.value(0).isEmpty())
        return;
    std::vector<std::string> texts;
    std::ranges::transform(paths, std::back_inserter(texts), [](const QString& path) { return path.toStdString(); });
    m_bench.source().open(texts);
}

void MainWindow::presentResult() {
    const Result& result = *m_bench.runner().result();
    Page& own = page(result.summary.job);
    m_tabs->setTabVisible(m_tabs->indexOf(m_result), true);
    // A user who has carried on working is not interrupted.
    const bool waited = currentPage() == &own && m_bench.runner().studyOfResult() == m_bench.study();
    if (!own.presentResult(result) && waited)
        m_tabs->setCurrentWidget(m_result);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPaths(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(localPaths(*event->mimeData()));
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_bench.stopAll();
    QMainWindow::closeEvent(event);
}

} // namespace seedbed::ui
