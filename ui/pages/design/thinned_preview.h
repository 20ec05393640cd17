#pragma once

#include "compute/engine/run/session.h"
#include "ui/kit/basics/worker.h"
#include "ui/pages/tracks/track_plots.h"

#include <optional>

namespace seedbed::ui {

class Workbench;

/// Simulates and tracks a share of one event's particles, where the whole takes long. The whole waits for it, so during
/// a drag only these run.
class ThinnedPreview : public QObject {
    Q_OBJECT

public:
    struct Part {
        TrackPerformance performance;
        QString share; ///< "1,800 of 9,000 particles"
    };

    explicit ThinnedPreview(Workbench& bench);

    /// Of a whole preview, whose stages took so long.
    void noteCost(const Dataset& data, double stagesMs);
    /// Of the present study, while the source is about to simulate that. False if the whole is quick enough.
    bool start();
    /// Returns whether there was a part.
    bool drop();

    const std::optional<Part>& part() const { return m_part; }
    /// Whether the design has changed since start(), and no drop() has followed.
    bool isOfOtherDesign() const;

signals:
    void arrived();

private:
    Workbench& m_bench;
    double m_wholeMs = 0;
    double m_oneEventMs = 0;
    std::optional<Study> m_startedFor;
    std::optional<Part> m_part;
    std::shared_ptr<Session> m_session = std::make_shared<Session>(); ///< only the worker uses it
    Worker m_worker;
};

} // namespace seedbed::ui
