#pragma once

#include "compute/analysis/sweep/fastest_grid.h"
#include "compute/analysis/tune/tune.h"
#include "ui/kit/basics/worker.h"
#include "ui/state/preview_input.h"

#include <filesystem>

namespace seedbed::ui {

/// Runs sweeps and tunes beside the previews, and keeps the latest one, whole or in part.
class Sweeper : public QObject {
    Q_OBJECT

public:
    void start(const SweepRequest& request, const std::shared_ptr<const Device>& device);
    /// It goes on from `earlier`, unless that is null.
    void startTune(const TuneRequest& request, const std::shared_ptr<const Device>& device,
                   const std::shared_ptr<const Tune>& earlier);
    void timeGrids(const PreviewInput& input, const std::shared_ptr<const Device>& device);
    void cancel() { m_cancel.request_stop(); }
    bool isBusy() const { return m_worker.isBusy(); }
    /// For its signals. Progress counts points.
    const Worker& worker() const { return m_worker; }

    /// Null before the first point.
    const std::shared_ptr<const Sweep>& sweep() const { return m_sweep; }
    /// Null unless sweep() holds the trials of a tune.
    const std::shared_ptr<const Tune>& tune() const { return m_tune; }
    /// A search for the fastest grid does not count, since its outcome is in the study.
    bool isUnsaved() const { return m_keptIsUnsaved || (isBusy() && m_isSweeping); }
    /// The folder must be new or empty.
    void save(const std::filesystem::path& folder);

signals:
    void sweepChanged();
    /// A sweep or a tune has ended, or was cancelled.
    void finished();
    void foundFastest(const seedbed::FastestGrid& fastest);
    void saved(const QString& folder);

private:
    using Work = std::function<Delivery(const Progress&, const SweepWatcher&)>;

    void submit(Work work);
    void keep(const Sweep& sweep, std::shared_ptr<const Tune> tune = {});

    std::shared_ptr<const Sweep> m_sweep;
    std::shared_ptr<const Tune> m_tune;
    bool m_keptIsUnsaved = false;
    bool m_isSweeping = false; ///< and not timing grids
    /// The worker's own stop would also throw the points away.
    std::stop_source m_cancel;
    Worker m_worker;
};

} // namespace seedbed::ui
