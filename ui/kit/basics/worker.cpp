#include "ui/kit/basics/worker.h"

#include "compute/base/core/machine.h"

namespace seedbed::ui {
namespace {

void serve(const std::stop_token& end, Mailbox& calls) {
    clearVectorState();
    while (const std::function<void()> call = calls.take(end))
        call();
}

} // namespace

Worker::Worker() {
    m_stopTimer.setSingleShot(true);
    m_stopTimer.callOnTimeout([this] { m_stop.request_stop(); });
    const auto deliverNext = [this] { m_toGui.take()(); };
    connect(this, &Worker::posted, this, deliverNext, Qt::QueuedConnection);
}

Worker::~Worker() {
    cancel();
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

void Worker::deliverEarly(Delivery delivery) {
    post([this, delivery = std::move(delivery)] {
        if (!m_stop.stop_requested())
            delivery();
    });
}

void Worker::startWaiting() {
    if (!m_thread.joinable())
        m_thread = std::jthread(serve, std::ref(m_toThread));
    m_running = true;
    m_stop = {};
    m_patientUntil.setRemainingTime(m_waiting->patience);
    m_toThread.put([this, task = std::move(m_waiting->task), stop = m_stop.get_token()] {
        post([this, delivery = attempt(task, stop)] { finish(delivery); });
    });
    m_waiting.reset();
}

Delivery Worker::attempt(const Task& task, const std::stop_token& stop) {
    const auto listener = [this](std::size_t done, std::size_t total) {
        deliverEarly([this, done, total] { emit progressed(done, total); });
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

void Worker::post(Delivery delivery) {
    m_toGui.put(std::move(delivery));
    emit posted(QPrivateSignal());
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
