#include "ui/state/previewer.h"

#include "compute/base/core/error.h"
#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/device/compilations.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/large_grid.h"

namespace seedbed::ui {
namespace {

constexpr std::chrono::milliseconds leastPatience{500}, mostPatience{3000};

} // namespace

Pipeline& Previewer::select(const Request& request, const std::stop_token& stop) {
    const PreviewInput& input = request.input;
    // A pipeline keeps its idle buffers, which after a huge grid may be gigabytes.
    const std::uint64_t bytes = largeGridBytes(input);
    if (std::exchange(m_largeBytes, bytes) > bytes || request.device != m_device) {
        m_device = request.device;
        m_session.useDevices(m_device ? std::vector{*m_device} : std::vector<Device>());
    }
    m_session.useData(input.data, input.study);
    return m_session.select({input.event, input.event + 1}, input.study, stop);
}

Previewer::Previewer(bool verifies) : m_verifies(verifies) {
    // The reference is slow, so it waits until a drag has ended.
    m_quietSpell.setSingleShot(true);
    m_quietSpell.setInterval(200);
    m_quietSpell.callOnTimeout(this, &Previewer::verify);
    connect(&m_worker, &Worker::busyChanged, this, &Previewer::changed);
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        if (m_verifying) {
            m_report->verified = false;
            m_report->failure = "Verification could not finish. " + message;
        } else {
            m_shown.reset();
            m_report = Report{.failure = "The preview failed. " + message};
        }
        emit changed();
    });
}

void Previewer::previewPartFirst(const Request& request, const PreviewTask& part, const PreviewTask& whole) {
    if (!std::exchange(m_isOnPart, true))
        m_worker.cancel();
    const auto work = [this, request, part, whole](const Progress& progress) -> Delivery {
        Delivery present;
        try {
            present = part(select(request, progress.stop), request.input);
        } catch (const Error&) {
            present = [] {}; // the whole may still work, and says why if it does not
        }
        return [this, request, whole, present] {
            present();
            if (!m_worker.isBusy()) // with a newer request
                preview(request, whole);
        };
    };
    submit(work, leastPatience);
}

void Previewer::submit(const Worker::Task& work, std::chrono::milliseconds patience) {
    m_quietSpell.stop();
    m_verifying = false;
    if (!m_worker.isBusy())
        m_compiledBefore = compilationsSoFar().ended;
    m_worker.submit(work, patience);
    emit changed();
}

void Previewer::preview(const Request& request, const PreviewTask& task) {
    m_isOnPart = false;
    // One that takes far longer than the last has met a costly setting, which the user has already left.
    const auto patience =
        std::clamp(std::chrono::milliseconds(static_cast<int>(3 * m_lastMs)), leastPatience, mostPatience);
    const auto work = [this, request, task](const Progress& progress) -> Delivery {
        const Stopwatch stopwatch;
        Pipeline& pipeline = select(request, progress.stop);
        const Delivery present = task(pipeline, request.input);
        // The pipeline may also hold later stages, from another page.
        const Timings timings = pipeline.timings(request.job.stagesRun(pipeline.study(), pipeline.data()));
        return [this, request, present, timings, ms = stopwatch.elapsedMs()] {
            m_lastMs = ms;
            present();
            noteShown(request, timings);
        };
    };
    submit(work, patience);
}

QString Previewer::describeCompiling() const {
    const auto [begun, ended] = compilationsSoFar();
    if (begun <= ended)
        return {};
    const std::size_t done = ended - m_compiledBefore;
    return toQt("compiling kernels, once for this device" + (done > 0 ? " (" + withCommas(done) + " done)" : ""));
}

void Previewer::cancel() {
    m_quietSpell.stop();
    m_worker.cancel();
}

void Previewer::setVerifies(bool on) {
    m_verifies = on;
    m_quietSpell.start();
    emit changed();
}

void Previewer::noteShown(const Request& request, const Timings& timings) {
    const PreviewInput& input = request.input;
    const bool sameResult =
        m_shown && m_shown->job == request.job && m_shown->device == request.device && m_shown->input.agreesWith(input);
    if (!sameResult)
        m_report = Report{input.data->events[input.event].hitCount, timings, request.device != nullptr};
    m_shown = request;
    m_quietSpell.start();
    emit changed();
}

void Previewer::verify() {
    if (!m_verifies || !m_shown || !m_shown->device || m_report->verified || m_worker.isBusy())
        return;
    m_verifying = true;
    m_worker.submit([this, request = *m_shown](const Progress& progress) -> Delivery {
        select(request, progress.stop);
        const std::optional<std::string> difference = m_session.verify(request.job);
        return [this, difference] {
            m_report->verified = !difference;
            if (difference)
                m_report->failure = "The device differs from the reference: " + toQt(*difference);
            emit changed();
        };
    });
}

} // namespace seedbed::ui
