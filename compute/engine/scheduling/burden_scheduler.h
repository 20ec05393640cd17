#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace seedbed {

/// Decides which device gets a batch, after the OmniDB query engine. A device's burden is the predicted time of the
/// batches that it holds, and a batch goes to the device with the least burden plus predicted cost. Predictions are
/// learned from the batches that end.
///
/// It has no threads and no clock. A load is any measure of work that time is proportional to, such as hits.
class BurdenScheduler {
public:
    struct DeviceTraits {
        std::string model; ///< devices of one model are taken to be equally fast until they are measured
        bool usesHostCores = false;
    };
    using Ticket = std::size_t;
    /// A batch that failed, or that paid for compiling and first allocations, says nothing of the next.
    enum class Timing { Use, Ignore };

    /// The first is the one thought to be the best.
    explicit BurdenScheduler(const std::vector<DeviceTraits>& devices);

    /// Call before the others. Batches that a device holds at once share its time.
    void advanceTo(double nowMs);

    /// Whether this device would get a batch, were all the load within reach dealt out now in batches of that size. If
    /// not, the others finish it all sooner than this one would finish the batch.
    bool shouldTake(std::size_t device, double load, double loadWithinReach) const;
    /// Whether to time the device on a batch that nothing waits for: one of unknown speed, or one that has long been
    /// passed over. That pays only while much is left to do.
    bool shouldProbe(std::size_t device, double loadLeft) const;

    Ticket start(std::size_t device, double load);
    void finish(Ticket ticket, Timing timing);
    void retire(std::size_t device);

    double predictMs(std::size_t device, double load) const;
    double burdenMs(std::size_t device) const;
    /// The time for which it has held any batch.
    double busyMs(std::size_t device) const { return m_devices[device].busyMs; }

private:
    struct Record {
        DeviceTraits traits;
        bool retired = false;
        std::size_t held = 0;
        double busyMs = 0;
        double learnedMs = 0; ///< with the next, sums in which older batches fade
        double learnedLoad = 0;
        double nextProbeMs = 0;

        bool isMeasured() const { return learnedLoad > 0; }
    };
    struct Held {
        std::size_t device = 0;
        double load = 0;
        double spentMs = 0;
    };

    const Record* firstInService() const;
    std::optional<double> bestMsPerLoad() const;
    bool isCandidate(std::size_t device) const;
    bool takesCoresFromFirst(std::size_t device) const;

    std::vector<Record> m_devices;
    std::map<Ticket, Held> m_held;
    Ticket m_nextTicket = 0;
    double m_nowMs = 0;
};

} // namespace seedbed
