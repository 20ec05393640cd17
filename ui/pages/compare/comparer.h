#pragma once

#include "compute/analysis/compare/compare.h"
#include "ui/state/previewer.h"

#include <any>

namespace seedbed::ui {

class Workbench;

/// Keeps the pinned reference, and compares each preview with it.
///
/// The pin is a study with its data. So it survives opening other data, and follows to any event that it has too.
class Comparer : public QObject {
    Q_OBJECT

public:
    /// What a page wants to keep of the reference besides the comparison. It runs on the worker.
    using Keep = std::function<std::any(Pipeline&)>;

    Comparer(Workbench& bench, Job job, Keep keep);

    /// Wraps the page's task. Its comparison is in place by the time the page presents its scene.
    PreviewTask around(PreviewTask pageTask);

    bool canPin() const { return m_shown.data != nullptr; }
    bool isPinned() const { return m_pin != nullptr; }
    /// Pins what the last preview showed.
    void pin() { pinAs(m_shown); }
    void pinAs(const PreviewInput& reference);
    void unpin();

    /// Of the shown event; null while nothing is pinned.
    const Comparison* ofEvent() const { return m_ofEvent.get(); }
    /// What Keep gave for that event; null while nothing is pinned.
    template <class Kept>
    const Kept* kept() const {
        return std::any_cast<Kept>(keptOfReference());
    }
    bool hasSameLayers() const;
    /// The losses of tracks take too long to explain for every edit, so that is done only while they are on show.
    void setLossesOnShow(bool onShow) { m_lossesOnShow = onShow; }

    /// Runs every event of both. The answer stands until the study or the data changes.
    void compareAll();
    bool hasMoreEvents() const;
    const Comparison* ofAll() const { return m_ofAll.get(); }
    Worker& worker() { return m_worker; }

signals:
    /// The page should preview again.
    void pinned();
    void changed();

private:
    struct MeasuredEvent;

    Outcome measure(Pipeline& pipeline, const PreviewInput& input, bool explained) const;
    const std::any* keptOfReference() const;
    void follow(const PreviewInput& input);
    void forget();

    Workbench& m_bench;
    const Job m_job; ///< workers read this and the next
    const Keep m_keep;
    PreviewInput m_shown;
    std::shared_ptr<const PreviewInput> m_pin;
    std::shared_ptr<const MeasuredEvent> m_reference;
    std::shared_ptr<const Outcome> m_wholeReference;
    std::shared_ptr<const Comparison> m_ofEvent;
    std::shared_ptr<const Comparison> m_ofAll;
    bool m_lossesOnShow = false;
    bool m_ofEventIsExplained = false;
    Worker m_worker;
};

} // namespace seedbed::ui
