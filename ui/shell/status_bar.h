#pragma once

#include "compute/base/core/stopwatch.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace seedbed::ui {

class Workbench;

/// What the last preview took and whether it was verified; and a long job's progress, time left and Cancel.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Workbench& bench);

private:
    void followPreview();
    void followJobs();
    void showProgress(std::size_t done, std::size_t total, std::string_view thing);

    Workbench& m_bench;
    QLabel* m_report;
    QLabel* m_verdict;
    QLabel* m_job;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QString m_doing;
    Stopwatch m_sinceFirst; ///< since the first step was done, since that one may include compiling
    std::size_t m_firstDone = 0;
};

} // namespace seedbed::ui
