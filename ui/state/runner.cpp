#include "ui/state/runner.h"

#include "compute/base/device/device.h"
#include "compute/engine/results/stored_result.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {

Runner::Runner() {
    connect(&m_worker, &Worker::busyChanged, this, &Runner::busyChanged);
    connect(&m_saver, &Worker::busyChanged, this, &Runner::busyChanged);
    connect(&m_worker, &Worker::progressed, this, &Runner::progressed);
    connect(&m_worker, &Worker::failed, this, [this](const QString& why) { emit failed("Go failed. " + why); });
    connect(&m_saver, &Worker::failed, this,
            [this](const QString& why) { emit failed("The result was not saved. " + why); });
}

void Runner::go(const RunRequest& request, const std::shared_ptr<const std::vector<Device>>& devices) {
    m_soFar.reset();
    emit advanced();
    m_worker.submit([this, request, devices](const Progress& progress) -> Delivery {
        const auto report = [this](RunSoFar soFar) {
            m_worker.deliverEarly([this, latest = std::make_shared<const RunSoFar>(std::move(soFar))] {
                m_soFar = latest;
                emit advanced();
            });
        };
        const auto result = std::make_shared<const Result>(
            runAndReport(request, devices ? std::span(*devices) : std::span<const Device>(), progress, report));
        return [this, result] {
            m_result = result;
            emit finished();
        };
    });
}

void Runner::save(const std::filesystem::path& folder) {
    m_saver.submit([this, folder, result = m_result](const Progress&) -> Delivery {
        saveResult(*result, folder, Overwrite::No);
        return [this, folder] { emit saved(toQt(folder.string())); };
    });
}

} // namespace seedbed::ui
