#pragma once

#include "compute/analysis/sweep/sweep.h"
#include "compute/engine/run/session.h"

namespace seedbed {

std::size_t countEvents(std::span<const EventRange> runs);

/// Tries one study after another in a session, so that each reruns only what differs from the one before.
class Scorer {
public:
    using Receiver = std::function<void(std::size_t study, Trial)>;

    Scorer(const SweepRequest& request, const Device* device, Progress progress);

    /// The first study is the request's own, which progress does not count. Throws Cancelled.
    void score(std::span<const Study> studies, std::span<const EventRange> events, const Receiver& receive);

    const std::optional<DeviceInfo>& deviceInfo() const { return m_info; }

    /// Sees each batch once it is scored.
    using Inspector = std::function<void(Pipeline&)>;
    /// Checks that need the data take as long as a quick trial, so they are left to a caller that wants them.
    enum class Checks { OfSettings, WithData };
    /// For a study that depends on the one before. It must share the request's input and device. Throws Cancelled.
    Trial scoreOne(const Study& study, std::span<const EventRange> events, Checks checks, const Inspector& inspect);

private:
    /// Studies that share their input and their device.
    void scoreGroup(std::span<const Study> studies, std::span<const EventRange> events, const Receiver& receive);
    std::vector<Trial> validateGroup(std::span<const Study> studies, std::size_t eventsNeeded);
    void prepareFor(const Study& study);
    Trial validated(const Study& study, const Dataset* data) const;
    void addBatch(Trial& trial, const Study& study, EventRange batch, const Inspector& inspect = {});

    const SweepRequest& m_request;
    Progress m_progress;
    std::function<void(std::size_t events)> m_countWork;
    std::optional<DeviceInfo> m_info;
    Session m_session;
    Study m_openedFor;
    std::shared_ptr<const Dataset> m_data;
    bool m_isWarm = false;
};

} // namespace seedbed
