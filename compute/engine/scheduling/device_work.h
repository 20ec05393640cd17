#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace seedbed {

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
