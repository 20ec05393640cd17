#pragma once

#include "compute/base/device/device.h"
#include "compute/engine/run/run.h"

namespace seedbed {

class Simulator;

/// Keeps data and a pipeline from one run to the next, so that each redoes only what its settings changed. It belongs
/// to one thread.
class Session {
public:
    /// The best first. None means the reference. The results that the former devices hold are dropped.
    void useDevices(std::vector<Device> devices);
    const Device* device() const { return m_devices.empty() ? nullptr : m_devices.data(); }

    /// Takes data that was loaded under this study.
    void useData(std::shared_ptr<const Dataset> data, const Study& study);
    /// Loads it, unless the session has it under the same input settings. An example is simulated on the device.
    const std::shared_ptr<const Dataset>& dataFor(const Study& study, const std::stop_token& stop = {});
    /// Null for the reference.
    const std::shared_ptr<Simulator>& simulator() const { return m_simulator; }

    /// For a caller that takes what it needs from one batch of the session's data. The study must be valid.
    Pipeline& select(EventRange events, const Study& study, const std::stop_token& stop = {});
    /// Compares what is selected with the reference, and words the first difference.
    std::optional<std::string> verify(const Job& job);

    /// As run(). A request without data takes the session's. Events that make more than one batch stream through
    /// workers, and none of their results stay. So it is too where a stage reads a file, such as `misalign.file`.
    Result run(RunRequest request, const Progress& progress = {});

private:
    bool isOneBatch(const RunRequest& request) const;

    std::vector<Device> m_devices;
    std::shared_ptr<Simulator> m_simulator;
    std::shared_ptr<const Dataset> m_data;
    Study m_loadedFor;
    std::unique_ptr<Pipeline> m_pipeline = Pipeline::create(nullptr);
    std::unique_ptr<Pipeline> m_reference = Pipeline::create(nullptr);
    std::unique_ptr<Pipeline> m_whole = Pipeline::create(nullptr); ///< for runOn()
};

} // namespace seedbed
