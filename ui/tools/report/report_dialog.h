#pragma once

#include "compute/engine/results/destination.h"
#include "ui/kit/basics/worker.h"
#include "ui/tools/report/gather.h"

#include <QDialog>

class QLabel;
class QListWidget;
class QProgressBar;
class QPushButton;
class QTabWidget;

namespace seedbed::ui {

class LayoutTab;
class Workbench;

/// Lays out, previews and writes the report of the study as it stood when the dialog opened. The events are run once,
/// on a worker, and every layout is set from that.
class ReportDialog : public QDialog {
public:
    /// It deletes itself when it is closed.
    ReportDialog(Workbench& bench, QWidget* parent);

    bool isBusy() const { return m_worker.isBusy(); }

private:
    LayoutTab& currentTab() const;
    void arrange();
    void revalidate();
    void preview();
    void save();
    /// At once if the events have been run, and otherwise after running them, provided that the tab is valid then.
    void withReport(const std::function<void()>& step);
    void write(const Destination& file);
    void followWorker();

    ReportRequest m_request;
    std::shared_ptr<const std::vector<Device>> m_devices; ///< null for the reference
    QString m_blocker;                                    ///< why this study can have no report
    std::shared_ptr<const Report> m_report;
    std::function<void()> m_nextStep; ///< once the events have been run
    bool m_gathering = false;
    bool m_writing = false;

    QTabWidget* m_tabs;
    QListWidget* m_sheets;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    Worker m_worker;
};

} // namespace seedbed::ui
