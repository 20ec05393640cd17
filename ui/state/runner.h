#pragma once

#include "compute/engine/run/run.h"
#include "ui/kit/basics/worker.h"
#include "ui/state/run_so_far.h"

namespace seedbed::ui {

/// Runs Go beside the previews, and keeps and saves its result.
class Runner : public QObject {
    Q_OBJECT

public:
    Runner();

    /// No devices means the reference. Large tables go to disk.
    void go(const RunRequest& request, const std::shared_ptr<const std::vector<Device>>& devices);
    void cancel() { m_worker.cancel(); }
    bool isRunning() const { return m_worker.isBusy(); }

    /// What the running Go, or else the last one, has added up; null before its first report.
    const std::shared_ptr<const RunSoFar>& soFar() const { return m_soFar; }

    /// Of the last Go that finished; null before the first.
    const std::shared_ptr<const Result>& result() const { return m_result; }
    /// The folder must be new or empty.
    void save(const std::filesystem::path& folder);
    bool isSaving() const { return m_saver.isBusy(); }

signals:
    void busyChanged();
    void progressed(std::size_t events, std::size_t total);
    /// soFar() has changed.
    void advanced();
    void finished();
    void saved(const QString& folder);
    void failed(const QString& message);

private:
    std::shared_ptr<const Result> m_result;
    std::shared_ptr<const RunSoFar> m_soFar;
    Worker m_worker;
    Worker m_saver;
};

} // namespace seedbed::ui
