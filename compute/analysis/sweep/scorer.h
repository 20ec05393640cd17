#pragma once

#include "compute/analysis/sweep/sweep.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"

#include <mutex>

namespace seedbed {

std::size_t countEvents(std::span<const EventRange> runs);

/// Tries one study after another on a pipeline, so that each reruns only what differs from the one before.
///
/// A GPU finds an event's seeds sooner than the host matches them to the truth, so there a few pipelines work side by
/// side. They take turns on the device, which keeps their times comparable.
class Scorer {
public:
    using Receiver = std::function<void(std::size_t study, Trial)>;

    Scorer(const SweepRequest& request, const Device* device, Progress progress);

    /// The first study is the request's own, which progress does not count. Throws Cancelled.
    void score(std::span<const Study> studies, std::span<const EventRange> events, const Receiver& receive);

private:
    struct Lane {
        std::unique_ptr<Pipeline> pipeline;
        std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
        bool warm = false;
    };

    /// Studies that share their input and their device.
    void scoreGroup(std::span<const Study> studies, std::span<const EventRange> events, const Receiver& receive);
    std::vector<Trial> validateGroup(std::span<const Study> studies, std::size_t eventsNeeded);
    void prepareFor(const Study& study);
    /// Calls `work` once for each of so many studies, with neighbours on the same lane.
    void shareOut(std::size_t count, EventRange batch, const std::function<void(Lane&, std::size_t)>& work);
    void addBatch(Lane& lane, Trial& trial, const Study& study, EventRange batch);
    const Device* device() const { return m_device ? &*m_device : nullptr; }

    const SweepRequest& m_request;
    Progress m_progress;
    std::function<void(std::size_t events)> m_countWork;
    std::optional<DeviceInfo> m_info;
    std::optional<Device> m_device;
    Study m_openedFor;
    std::shared_ptr<const Dataset> m_data;
    Study m_loadedFor;
    std::vector<Lane> m_lanes;
    std::mutex m_deviceTurn;
    std::mutex m_reportTurn;
};

} // namespace seedbed
