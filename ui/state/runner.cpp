#include "ui/state/runner.h"

#include "ui/plain_text.h"

namespace seedbed::ui {

Runner::Runner() {
    connect(&m_worker, &Worker::busyChanged, this, &Runner::busyChanged);
    connect(&m_saver, &Worker::busyChanged, this, &Runner::busyChanged);
    connect(&m_worker, &Worker::progressed, this, &Runner::progressed);
    connect(&m_worker, &Worker::failed, this, [this](const QString& why) { emit failed("Go failed. " + why); });
    connect(&m_saver, &Worker::failed, this,
            [this](const QString& why) { emit failed("The result was not saved. " + why); });
}

void Runner::go(const RunRequest& request, const std::shared_ptr<const Device>& device) {
    m_worker.submit([this, request, device](const Progress& progress) -> Delivery {
        return [this, study = request.study,
                result = std::make_shared<const Result>(run(request, device.get(), progress))] {
            m_result = result;
            m_study = study;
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
