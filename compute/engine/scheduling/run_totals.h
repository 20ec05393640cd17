#pragma once

#include "compute/base/primitives/aggregate.h"
#include "compute/pipeline/metrics.h"

#include <cstdint>
#include <string>
#include <vector>

namespace seedbed {

/// What some events add up to. Nothing in it is rounded, so batches and shards merge into the same whole in any order.
struct RunTotals {
    std::uint64_t events = 0;
    Counts counts;
    /// Of a table that has rows for each event. Never null; shared, since it can fill the memory.
    std::shared_ptr<const Aggregates> fold = std::make_shared<const Aggregates>();
    std::map<std::string, Table> tables; ///< those that describe the detector, if they are wanted or folded
};

/// Adds up many totals. Parts of like size are merged first, so that a fold whose groups keep growing, as one by
/// event does, takes n log n time and not n².
class TotalsSum {
public:
    /// Adding throws InputError where the fold comes to more groups than this.
    explicit TotalsSum(std::uint64_t groupLimit = mostGroups) : m_groupLimit(groupLimit) {}

    void add(RunTotals part);
    RunTotals value() const;

private:
    void addTo(RunTotals& sum, const RunTotals& more) const;

    std::uint64_t m_groupLimit;
    std::vector<RunTotals> m_parts; ///< each has over twice the groups of the next
};

/// What became of a batch on a device. A timing probe only measures the device, and its result is not used.
enum class BatchStatus { Counted, TimingProbe, Failed };

/// In milliseconds from the start of the run.
struct BatchSpan {
    double startMs = 0;
    double endMs = 0;
    BatchStatus status = BatchStatus::Counted;
};

/// One device's part in a run.
struct DeviceWork {
    std::string name;
    std::uint64_t events = 0;
    std::uint64_t batches = 0;
    double busyMs = 0; ///< while it held any batch
    bool retired = false;
    std::size_t heldBatches = 0; ///< at this moment
    std::vector<BatchSpan> timeline;

    /// "used", "unused" or "retired".
    std::string_view state() const { return retired ? "retired" : batches > 0 ? "used" : "unused"; }
};

} // namespace seedbed
