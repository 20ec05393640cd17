#pragma once

#include "ui/state/workbench.h"

#include <QMainWindow>

class QTabWidget;

namespace seedbed::ui {

class DataBar;
class Page;
class Panel;
class ResultTab;

/// The frame around the pages: menus, bars, panels and tabs.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(const WindowOptions& options);
    ~MainWindow() override;

    Workbench& bench() { return m_bench; }
    Page& page(Job job) const;
    /// Null while the Result tab is on show.
    Page* currentPage() const;
    void showPage(Job job);
    /// Brings up the page or panel that has this setting, and puts the focus there.
    void showField(std::string_view key);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QList<QAction*> addPanels();
    void addPages();
    void addFileMenu();
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    void open(const QStringList& paths);
    void presentResult();

    Workbench m_bench;
    QTabWidget* m_tabs;
    ResultTab* m_result;
    DataBar* m_dataBar = nullptr;
    std::vector<Page*> m_pages;
    std::vector<Panel*> m_panels;
};

} // namespace seedbed::ui
