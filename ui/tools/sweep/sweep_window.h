#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/time_left.h"
#include "ui/state/workbench.h"
#include "ui/tools/sweep/sweep_form.h"
#include "ui/tools/sweep/sweep_views.h"
#include "ui/tools/sweep/sweeper.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QWidget>

namespace seedbed::ui {

/// Sweeps and tunes start from the workbench's study, and a point that is picked goes back into it.
class SweepWindow : public QWidget {
    Q_OBJECT

public:
    /// Brings up the owner's one Sweep window, which keeps its results while it is closed.
    static SweepWindow& open(Workbench& bench, QWidget& owner);

    /// Sets the form up to vary this setting alone, and to judge by the tracks.
    void offerOnly(std::string_view key);
    /// By the seeds or the tracks, if this job ends on those.
    void judgeLike(const Job& job);
    const Sweeper& sweeper() const { return m_sweeper; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    SweepWindow(Workbench& bench, QWidget& owner);

    QWidget* makeSide();
    void connectSweeper();
    void refresh();
    void reportEnd();
    void reportTune(const Tune& tune);
    void pick(std::size_t point);
    /// Takes the varied settings from this study, and leaves the others as they now are. What it left to the
    /// data is left to it again.
    void adopt(const Study& study);
    /// `then` runs only if the sweep was written.
    void save(const std::function<void()>& then = {});
    /// Runs `then` once the sweep on show is saved or the user has given it up.
    void afterAsking(const std::function<void()>& then);
    void startSweep();
    /// The trials that the tune on show has once it is continued; 0 if it cannot be.
    std::size_t continuedTrials() const;
    void continueTune();
    void findFastest();

    Workbench& m_bench;
    SweepForm* m_form;
    SweepViews* m_views = new SweepViews;
    QPushButton* m_start;
    QPushButton* m_cancel;
    QPushButton* m_continue;
    QPushButton* m_fastest;
    QPushButton* m_back;
    QPushButton* m_save;
    QProgressBar* m_progress = new QProgressBar;
    TimeLeft m_timeLeft;
    QLabel* m_status = noteLabel("status");
    QLabel* m_stale = noteLabel("stale");
    std::function<void()> m_afterSaving;
    Sweeper m_sweeper;
};

} // namespace seedbed::ui
