#include "ui/state/previewer.h"

#include "compute/base/core/stopwatch.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/schemas.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/large_grid.h"

namespace seedbed::ui {

namespace {

/// The pipeline may also hold later stages, from another page.
Timings timingsOfJob(const Pipeline& pipeline, const Previewer::Request& request) {
    Timings timings = pipeline.timings();
    if (!findsSeeds(request.job, request.input.study, *request.input.data))
        timings.booklet = 0;
    if (request.job != Job::Fold)
        timings.fold = 0;
    return timings;
}

} // namespace

class Previewer::Pipelines {
public:
    Pipeline& actual(const Request& request, const std::stop_token& stop) {
        // A pipeline keeps its idle buffers, which after a huge grid may be gigabytes.
        if (const std::uint64_t bytes = largeGridBytes(request.input); std::exchange(m_largeBytes, bytes) > bytes) {
            m_actual.reset();
            m_reference.reset();
        }
        if (request.device != m_device) {
            m_actual.reset();
            m_device = request.device;
        }
        return selected(m_actual, m_device.get(), request.input, stop);
    }

    Pipeline& reference(const Request& request, const std::stop_token& stop) {
        return selected(m_reference, nullptr, request.input, stop);
    }

private:
    static Pipeline& selected(std::unique_ptr<Pipeline>& pipeline, const Device* device, const PreviewInput& input,
                              const std::stop_token& stop) {
        if (!pipeline)
            pipeline = Pipeline::create(device);
        pipeline->select(input.data, {input.event, input.event + 1}, input.study, stop);
        return *pipeline;
    }

    std::shared_ptr<const Device> m_device;
    std::uint64_t m_largeBytes = 0;
    std::unique_ptr<Pipeline> m_actual;
    std::unique_ptr<Pipeline> m_reference;
};

Previewer::Previewer(bool verifies) : m_verifies(verifies), m_pipelines(std::make_unique<Pipelines>()) {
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

Previewer::~Previewer() = default;

void Previewer::preview(const Request& request, const PreviewTask& task) {
    m_quietSpell.stop();
    m_verifying = false;
    // One that takes far longer than the last has met a costly setting, which the user has already left.
    const std::chrono::milliseconds patience(std::clamp(static_cast<int>(3 * m_lastMs), 500, 3000));
    const auto work = [this, request, task](const Progress& progress) -> Delivery {
        const Stopwatch stopwatch;
        Pipeline& pipeline = m_pipelines->actual(request, progress.stop);
        const Delivery present = task(pipeline, request.input);
        return [this, request, present, timings = timingsOfJob(pipeline, request), ms = stopwatch.elapsedMs()] {
            m_lastMs = ms;
            present();
            noteShown(request, timings);
        };
    };
    m_worker.submit(work, patience);
    emit changed();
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
    const bool sameResult = m_shown && m_shown->job == request.job && m_shown->device == request.device &&
                            m_shown->input.agreesWith(input, Stage::Fold);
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
        const std::optional<std::string> difference = findDifference(
            m_pipelines->actual(request, progress.stop), m_pipelines->reference(request, progress.stop), request.job);
        return [this, difference] {
            m_report->verified = !difference;
            if (difference)
                m_report->failure = "The device differs from the reference: " + toQt(*difference);
            emit changed();
        };
    });
}

} // namespace seedbed::ui
