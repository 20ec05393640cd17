#pragma once

#include "ui/pages/compare/lineup.h"
#include "ui/state/previewer.h"

namespace seedbed::ui {

class Workbench;

/// Lines each of a page's previews up with the study's scenarios.
class Comparer : public QObject {
    Q_OBJECT

public:
    Comparer(Workbench& bench, Job job);

    /// Wraps the page's task. Its lineup is in place by the time the page presents its scene.
    PreviewTask around(PreviewTask pageTask);

    Workbench& bench() const { return m_bench; }
    bool canPin() const { return m_shown.data != nullptr; }
    /// Adds what is on show, or is about to be, to the scenarios, named after what sets it apart.
    void pin();

    /// Of the shown event; null without scenarios.
    const Lineup* ofEvent() const { return m_ofEvent.get(); }
    /// Of the shown event with the reference; null without one.
    const Comparison* comparison() const;
    /// What the curves show: all events once they have been run, and else the shown one.
    const Lineup* fullest() const { return m_ofAll ? m_ofAll.get() : ofEvent(); }
    /// The losses of tracks take too long to explain for every edit, so that is done only while they are on show.
    void setLossesOnShow(bool onShow) { m_lossesOnShow = onShow; }

    /// Runs every event of each. The answer stands until the study or the data changes.
    void compareAll();
    bool canCompareAll() const;
    bool showsAllEvents() const { return m_ofAll != nullptr; }
    Worker& worker() { return m_worker; }

signals:
    /// The page should preview again.
    void previewWanted();
    void changed();

private:
    /// Whether the lineup of the shown event needs no work, unless the input has changed.
    bool isUpToDate(bool explained) const;
    void follow(const PreviewInput& input);
    void followScenarios();

    Workbench& m_bench;
    Job m_job;
    PreviewInput m_shown;
    bool m_lossesOnShow = false;
    int m_edition = 0;  ///< of the scenarios: it rises with each change to them
    int m_linedUp = -1; ///< the edition that m_ofEvent has
    std::shared_ptr<const Lineup> m_ofEvent;
    std::shared_ptr<const Lineup> m_ofAll;
    std::shared_ptr<const Lineup> m_lastOfAll; ///< its scenarios need not run again
    Worker m_worker;
};

} // namespace seedbed::ui
