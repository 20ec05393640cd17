#pragma once

#include "compute/base/core/progress.h"
#include "ui/kit/basics/mailbox.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <optional>
#include <thread>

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

    /// For a running task, on any of its threads: has the GUI thread do this before the task's own delivery, unless the
    /// task is asked to stop first.
    void deliverEarly(Delivery delivery);

signals:
    void busyChanged();
    void progressed(std::size_t done, std::size_t total);
    /// In place of a delivery, when the task threw.
    void failed(const QString& message);
    void posted(QPrivateSignal);

private:
    struct Waiting {
        Task task;
        std::chrono::milliseconds patience;
    };

    void startWaiting();
    Delivery attempt(const Task& task, const std::stop_token& stop);
    void post(Delivery delivery);
    void finish(const Delivery& delivery);

    std::optional<Waiting> m_waiting;
    bool m_running = false;
    std::stop_source m_stop;
    QDeadlineTimer m_patientUntil;
    QTimer m_stopTimer;
    Mailbox m_toThread;
    Mailbox m_toGui;
    std::jthread m_thread; ///< starts with the first task, and is joined before the rest goes
};

} // namespace seedbed::ui
