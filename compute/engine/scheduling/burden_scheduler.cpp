#include "compute/engine/scheduling/burden_scheduler.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

/// The weight that the past keeps at each new measurement.
constexpr double fading = 0.75;
/// The host's cores also read and upload for a GPU. A device that takes them must be within this factor of its speed.
constexpr double mostSlowdownOnHost = 8;
/// A timing probe may have to compile, which cannot be interrupted, so the run must be sure to outlast it. With
/// nothing cached, PoCL on a 16-core Xeon took 10 s over its first batch of triplets.
constexpr double leastMsToProbe = 1'000;
constexpr double leastMsToProbeOnHost = 15'000;
/// A device that is passed over rests for so many times its last batch.
constexpr double restFactor = 100;
constexpr double leastMs = 1e-6;

} // namespace

BurdenScheduler::BurdenScheduler(const std::vector<DeviceTraits>& devices) {
    for (const DeviceTraits& traits : devices)
        m_devices.push_back({traits});
}

void BurdenScheduler::advanceTo(double nowMs) {
    const double passedMs = nowMs - m_nowMs;
    m_nowMs = nowMs;
    for (auto& [ticket, batch] : m_held)
        batch.spentMs += passedMs / m_devices[batch.device].held;
    for (Record& device : m_devices)
        device.busyMs += device.held > 0 ? passedMs : 0;
}

const BurdenScheduler::Record* BurdenScheduler::firstInService() const {
    const auto first = std::ranges::find(m_devices, false, &Record::retired);
    return first == m_devices.end() ? nullptr : &*first;
}

std::optional<double> BurdenScheduler::bestMsPerLoad() const {
    std::optional<double> best;
    for (const Record& device : m_devices)
        if (!device.retired && device.isMeasured())
            best = std::min(best.value_or(INFINITY), device.learnedMs / device.learnedLoad);
    return best;
}

double BurdenScheduler::predictMs(std::size_t device, double load) const {
    const Record& record = m_devices[device];
    return load * (record.isMeasured() ? record.learnedMs / record.learnedLoad : bestMsPerLoad().value_or(1));
}

double BurdenScheduler::burdenMs(std::size_t device) const {
    double burden = 0;
    for (const auto& [ticket, batch] : m_held)
        if (batch.device == device)
            burden += std::max(predictMs(device, batch.load) - batch.spentMs, 0.0);
    return burden;
}

bool BurdenScheduler::takesCoresFromFirst(std::size_t device) const {
    return m_devices[device].traits.usesHostCores && !firstInService()->traits.usesHostCores;
}

bool BurdenScheduler::isCandidate(std::size_t device) const {
    const Record& record = m_devices[device];
    if (record.retired)
        return false;
    if (!record.isMeasured())
        return record.traits.model == firstInService()->traits.model;
    return !takesCoresFromFirst(device) || predictMs(device, 1) <= mostSlowdownOnHost * *bestMsPerLoad();
}

bool BurdenScheduler::shouldTake(std::size_t device, double load, double loadWithinReach) const {
    if (!isCandidate(device))
        return false;
    const double endMs = burdenMs(device) + predictMs(device, load);
    double dealtBefore = 0;
    for (std::size_t other = 0; other < m_devices.size(); ++other)
        if (other != device && isCandidate(other))
            dealtBefore += std::max(std::ceil((endMs - burdenMs(other)) / predictMs(other, load)) - 1, 0.0);
    return dealtBefore < std::max(std::floor(loadWithinReach / load), 1.0);
}

bool BurdenScheduler::shouldProbe(std::size_t device, double loadLeft) const {
    const Record& record = m_devices[device];
    if (record.retired || record.held > 0 || m_nowMs < record.nextProbeMs)
        return false;
    return loadLeft * bestMsPerLoad().value_or(0) >=
           (takesCoresFromFirst(device) ? leastMsToProbeOnHost : leastMsToProbe);
}

BurdenScheduler::Ticket BurdenScheduler::start(std::size_t device, double load) {
    ++m_devices[device].held;
    m_held[m_nextTicket] = {device, load};
    return m_nextTicket++;
}

void BurdenScheduler::finish(Ticket ticket, Timing timing) {
    const Held batch = m_held.extract(ticket).mapped();
    Record& record = m_devices[batch.device];
    --record.held;
    if (timing == Timing::Ignore)
        return;
    record.learnedMs = fading * record.learnedMs + std::max(batch.spentMs, leastMs);
    record.learnedLoad = fading * record.learnedLoad + batch.load;
    record.nextProbeMs = m_nowMs + restFactor * batch.spentMs;
}

void BurdenScheduler::retire(std::size_t device) {
    m_devices[device].retired = true;
}

} // namespace seedbed
