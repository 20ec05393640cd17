#include "compute/engine/run/session.h"

#include "compute/base/device/device_error.h"
#include "compute/base/settings/paths.h"
#include "compute/engine/scheduling/batching.h"
#include "compute/input/loading/load.h"
#include "compute/input/simulate/simulator.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/verify.h"
#include "compute/stages/hits/simulation_stage.h"

namespace seedbed {
namespace {

/// Such a file may be rewritten between two runs, which no setting would show. A table in memory cannot.
bool namesFileBesideData(const Study& study) {
    return std::ranges::any_of(study.changes(), [](const auto& change) {
        const SettingInfo& setting = findSetting(change.first);
        const auto* several = std::get_if<std::vector<std::string>>(&change.second);
        return setting.role == TextRole::Path && setting.stage != stages::input &&
               !(several && std::ranges::all_of(*several, isInMemory));
    });
}

} // namespace

void Session::useDevices(std::vector<Device> devices) {
    m_devices = std::move(devices);
    m_simulator = device() ? std::make_shared<Simulator>(device()) : nullptr;
    m_pipeline = Pipeline::create(device());
    m_reference = Pipeline::create(nullptr);
    m_whole = Pipeline::create(nullptr);
}

void Session::useData(std::shared_ptr<const Dataset> data, const Study& study) {
    if (data != m_data)
        m_loadedFor = study;
    m_data = std::move(data);
}

const std::shared_ptr<const Dataset>& Session::dataFor(const Study& study, const std::stop_token& stop) {
    if (!m_data || differIn({stages::input}, m_loadedFor, study))
        useData(loadDataset(study, {stop}, m_simulator), study);
    return m_data;
}

Pipeline& Session::select(EventRange events, const Study& study, const std::stop_token& stop) {
    m_pipeline->select(m_data, events, study, stop);
    return *m_pipeline;
}

std::optional<std::string> Session::verify(const Job& job) {
    m_reference->select(m_data, m_pipeline->events(), m_pipeline->study(), m_pipeline->stopToken());
    return findDifference(*m_pipeline, *m_reference, job.with(stages::simulation));
}

// By a CPU's measure too, since several workers are quicker on more than that.
bool Session::isOneBatch(const RunRequest& request) const {
    const auto fitsOn = [&](const std::optional<DeviceInfo>& info) {
        return firstBatch(request.job, request.study, *request.data, request.events, info) == request.events;
    };
    return m_devices.size() < 2 && request.events.size() > 0 && !request.watch &&
           findRangeProblems(request.study, allStages()).empty() && fitsOn(std::nullopt) &&
           fitsOn(infosOf(m_devices).front());
}

Result Session::run(RunRequest request, const Progress& progress) {
    if (!request.data)
        request.data = dataFor(request.study, progress.stop);
    try {
        // A second attempt could not create the tables in a folder again.
        if (request.folder.empty() && !namesFileBesideData(request.study) && isOneBatch(request))
            return runOn(*m_pipeline, *m_whole, request, device(), progress);
    } catch (const DeviceError& error) {
        if (error.fault() != DeviceFault::OutOfMemory) // for that, the workers have remedies
            throw;
    }
    useDevices(m_devices);
    return seedbed::run(request, m_devices, progress);
}

} // namespace seedbed
