#pragma once

#include "ui/kit/basics/dialogs.h"
#include "ui/shell/field_watcher.h"
#include "ui/shell/layout_memory.h"
#include "ui/shell/results_opener.h"
#include "ui/state/workbench.h"
#include "ui/studies/study_keeper.h"
#include "ui/studies/user_folder.h"

#include <QMainWindow>
#include <QTabWidget>

namespace seedbed::ui {

class DataBar;
class DevicesPanel;
class Page;
class Panel;
class ResultTab;
class SettingFinder;

/// The frame around the pages: menus, bars, panels and tabs.
class MainWindow : public QMainWindow, public GuardedWindow {
public:
    /// Without a path for its UserFolder, the window remembers nothing.
    explicit MainWindow(const WindowOptions& options, const QString& userPath = {});
    ~MainWindow() override;

    Workbench& bench() { return m_bench; }
    StudyKeeper& keeper() { return m_keeper; }
    ResultsOpener& resultsOpener() { return m_resultsOpener; }
    const UserFolder& userFolder() const { return m_userFolder; }
    QTabWidget& tabs() const { return *m_tabs; }
    ResultTab& resultTab() const { return *m_result; }
    DataBar& dataBar() const { return *m_dataBar; }
    SettingFinder& finder() const { return *m_finder; }
    DevicesPanel& devicesPanel() const { return *m_devicesPanel; }
    const std::vector<Panel*>& panels() const { return m_panels; }

    WriteGuard writeGuard() const override { return m_keeper.writeGuard(); }

    /// The first that runs it.
    Page& page(const Job& job) const;
    /// Null while the Result tab is on show.
    Page* currentPage() const;
    void showPage(const Job& job);
    /// Brings up the page or panel that has this setting, and puts the focus there.
    void showField(std::string_view key);
    void resetLayout() const { m_layout->reset(); }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QList<QAction*> addPanels();
    void addPages();
    void addFinder();
    Page* pageWithField(std::string_view key) const;
    Panel* panelWithField(std::string_view key) const;
    void retitle();
    void presentResult();
    /// A sentence for each job that closing would lose.
    QStringList unfinishedWork();
    void askAndClose();

    UserFolder m_userFolder;
    Workbench m_bench;
    StudyKeeper m_keeper;
    ResultsOpener m_resultsOpener{*this};
    FieldWatcher m_watcher;
    QTabWidget* m_tabs = new QTabWidget;
    ResultTab* m_result;
    DevicesPanel* m_devicesPanel;
    DataBar* m_dataBar = nullptr;
    SettingFinder* m_finder = nullptr;
    std::vector<Page*> m_pages;
    std::vector<Panel*> m_panels;
    std::optional<LayoutMemory> m_layout;
    bool m_mayClose = false;
};

} // namespace seedbed::ui
