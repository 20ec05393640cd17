#pragma once

#include "compute/engine/results/destination.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/basics/worker.h"
#include "ui/state/workbench.h"
#include "ui/tools/report/gather.h"
#include "ui/tools/report/layout_tab.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QTabWidget>

namespace seedbed::ui {

/// Lays out, previews and writes the report of the study as it stood when the dialog opened. The events are run once,
/// on a worker, and every layout is set from that.
class ReportDialog : public QDialog {
public:
    /// It deletes itself when it is closed.
    ReportDialog(Workbench& bench, QWidget* parent, bool withTracks = false);

    bool isBusy() const { return m_worker.isBusy(); }

private:
    LayoutTab& currentTab() const;
    void arrange();
    void revalidate();
    void retitle();
    void preview();
    void save();
    /// At once if the events have been run, and otherwise after running them, provided that the tab is valid then.
    void withReport(const std::function<void()>& step);
    void write(const Destination& file);
    void followWorker();

    ReportRequest m_request;
    std::shared_ptr<const std::vector<Device>> m_devices; ///< null for the reference
    QString m_blocker;                                    ///< why this study can have no report
    std::shared_ptr<const Report> m_gathered;
    std::shared_ptr<const Report> m_report; ///< the same, under the title and the note
    std::function<void()> m_nextStep;       ///< once the events have been run
    bool m_gathering = false;
    bool m_writing = false;

    QLineEdit* m_title = named("reportTitle", "Title", new QLineEdit);
    QLineEdit* m_note = named("reportNote", "Note", new QLineEdit);
    QTabWidget* m_tabs = new QTabWidget;
    QListWidget* m_sheets = named("sheets", "Sheets", new QListWidget);
    QLabel* m_status = noteLabel("reportStatus");
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_cancel = named("cancelReport", new QPushButton("&Cancel"));
    Worker m_worker;
};

} // namespace seedbed::ui
