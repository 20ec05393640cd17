#include "ui/state/worker.h"

namespace seedbed::ui {

Worker::Worker() {
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
    m_stopTimer.setSingleShot(true);
    m_stopTimer.callOnTimeout([this] { m_stop.request_stop(); });
}

Worker::~Worker() {
    cancel();
    m_thread.waitForDone();
}

void Worker::submit(Task task, std::chrono::milliseconds patience) {
    m_waiting = {std::move(task), patience};
    if (!m_running) {
        startWaiting();
        emit busyChanged();
    } else if (m_patientUntil.hasExpired()) {
        m_stop.request_stop();
    } else {
        m_stopTimer.start(static_cast<int>(m_patientUntil.remainingTime()));
    }
}

void Worker::cancel() {
    m_waiting.reset();
    m_stop.request_stop();
}

void Worker::startWaiting() {
    m_running = true;
    m_stop = {};
    m_patientUntil.setRemainingTime(m_waiting->patience);
    m_thread.start([this, task = std::move(m_waiting->task), stop = m_stop.get_token()] {
        QMetaObject::invokeMethod(this, [this, delivery = attempt(task, stop)] { finish(delivery); });
    });
    m_waiting.reset();
}

Delivery Worker::attempt(const Task& task, const std::stop_token& stop) {
    const auto listener = [this, stop](std::size_t done, std::size_t total) {
        QMetaObject::invokeMethod(this, [this, stop, done, total] {
            if (!stop.stop_requested())
                emit progressed(done, total);
        });
    };
    try {
        return task({stop, listener});
    } catch (const Cancelled&) {
        return {};
    } catch (const std::bad_alloc&) {
        return [this] { emit failed("The computer ran out of memory. Open fewer events, or use a coarser grid."); };
    } catch (const std::exception& error) {
        return [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
    }
}

void Worker::finish(const Delivery& delivery) {
    const bool wanted = delivery && !m_stop.stop_requested();
    m_stopTimer.stop();
    m_running = false;
    if (m_waiting)
        startWaiting();
    if (wanted)
        delivery();
    if (!m_running)
        emit busyChanged();
}

} // namespace seedbed::ui
