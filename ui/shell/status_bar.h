#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/time_left.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/workbench.h"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace seedbed::ui {

/// What the last preview took and whether it was verified; and a long job's progress, time left and Cancel.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Workbench& bench);

private:
    void followPreview();
    void followJobs();
    void showProgress(std::size_t done, std::size_t total, std::string_view thing);

    Workbench& m_bench;
    QLabel* m_report = named("report", plainLabel());
    QLabel* m_verdict = named("verdict", plainLabel());
    QLabel* m_job = named("job", plainLabel());
    QProgressBar* m_progress = new QProgressBar;
    QToolButton* m_cancel = named("cancel", new QToolButton);
    QString m_doing;
    TimeLeft m_timeLeft;
};

} // namespace seedbed::ui
