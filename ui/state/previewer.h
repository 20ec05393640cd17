#pragma once

#include "compute/engine/run/session.h"
#include "ui/kit/basics/worker.h"
#include "ui/state/preview_input.h"

namespace seedbed::ui {

/// Runs on the worker, with the input already selected.
using PreviewTask = std::function<Delivery(Pipeline&, const PreviewInput&)>;

/// Runs every page's previews on one pipeline, so that its stages serve them all.
class Previewer : public QObject {
    Q_OBJECT

public:
    struct Request {
        Job job;
        PreviewInput input;
        std::shared_ptr<const Device> device;
    };

    /// About the latest preview.
    struct Report {
        std::uint64_t hits = 0; ///< as read
        Timings timingsMs;
        bool onDevice = false;
        std::optional<bool> verified;
        QString failure; ///< why there was no picture, or how it differs from the reference's
    };

    explicit Previewer(bool verifies);

    /// The newest request wins, yet a quick one that has begun is finished, so that pictures flow during a drag.
    void preview(const Request& request, const PreviewTask& task);
    /// The same, after a quick part of the work. During a drag, only the parts run.
    void previewPartFirst(const Request& request, const PreviewTask& part, const PreviewTask& whole);
    void cancel();
    /// Verification does not count.
    bool isBusy() const { return m_worker.isBusy() && !m_verifying; }

    /// What the kernels' compiler is doing for the present preview; empty if nothing.
    QString describeCompiling() const;

    bool verifies() const { return m_verifies; }
    void setVerifies(bool on);
    const std::optional<Report>& report() const { return m_report; }

signals:
    void changed();

private:
    Pipeline& select(const Request& request, const std::stop_token& stop);
    void submit(const Worker::Task& work, std::chrono::milliseconds patience);
    void noteShown(const Request& request, const Timings& timings);
    void verify();

    bool m_verifies;
    bool m_verifying = false;
    bool m_isOnPart = false;
    std::optional<Request> m_shown;
    std::optional<Report> m_report;
    double m_lastMs = 0;
    std::size_t m_compiledBefore = 0;
    QTimer m_quietSpell;
    // These three are the worker's alone.
    Session m_session;
    std::shared_ptr<const Device> m_device;
    std::uint64_t m_largeBytes = 0;
    Worker m_worker;
};

} // namespace seedbed::ui
