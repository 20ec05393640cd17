#pragma once

#include "compute/core/progress.h"

#include <QDeadlineTimer>
#include <QThreadPool>
#include <QTimer>

#include <optional>

namespace seedbed::ui {

/// What a task leaves for the GUI thread to do.
using Delivery = std::function<void()>;

/// Runs tasks one at a time on a thread of its own. Of the tasks that wait, only the newest runs, and a task that was
/// asked to stop delivers nothing. Declare it after whatever its tasks use, since it waits for them when destroyed.
class Worker : public QObject {
    Q_OBJECT

public:
    using Task = std::function<Delivery(const Progress&)>;

    Worker();
    ~Worker() override;

    /// A newer task stops this one, but not before it has run for `patience`.
    void submit(Task task, std::chrono::milliseconds patience = {});
    void cancel();
    bool isBusy() const { return m_running; }

signals:
    void busyChanged();
    void progressed(std::size_t done, std::size_t total);
    /// In place of a delivery, when the task threw.
    void failed(const QString& message);

private:
    struct Waiting {
        Task task;
        std::chrono::milliseconds patience;
    };

    void startWaiting();
    Delivery attempt(const Task& task, const std::stop_token& stop);
    void finish(const Delivery& delivery);

    std::optional<Waiting> m_waiting;
    bool m_running = false;
    std::stop_source m_stop;
    QDeadlineTimer m_patientUntil;
    QTimer m_stopTimer;
    QThreadPool m_thread;
};

} // namespace seedbed::ui
