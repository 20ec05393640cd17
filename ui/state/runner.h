#pragma once

#include "compute/pipeline/run.h"
#include "ui/state/worker.h"

namespace seedbed::ui {

/// Runs Go beside the previews, and keeps and saves its result.
class Runner : public QObject {
    Q_OBJECT

public:
    Runner();

    void go(const RunRequest& request, const std::shared_ptr<const Device>& device);
    void cancel() { m_worker.cancel(); }
    bool isRunning() const { return m_worker.isBusy(); }

    /// Of the last Go that finished; null before the first.
    const std::shared_ptr<const Result>& result() const { return m_result; }
    /// As it stood in the window, whereas Result::study may also pin what the run found out.
    const Study& studyOfResult() const { return m_study; }
    /// The folder must be new or empty.
    void save(const std::filesystem::path& folder);
    bool isSaving() const { return m_saver.isBusy(); }

signals:
    void busyChanged();
    void progressed(std::size_t events, std::size_t total);
    void finished();
    void saved(const QString& folder);
    void failed(const QString& message);

private:
    std::shared_ptr<const Result> m_result;
    Study m_study;
    Worker m_worker;
    Worker m_saver;
};

} // namespace seedbed::ui
