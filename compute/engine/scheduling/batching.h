// How a run's memory is shared out, and how many events go in a batch.
#pragma once

#include "compute/base/device/device.h"
#include "compute/engine/scheduling/run_request.h"

namespace seedbed {

/// An entry for each device, or one empty entry for the reference.
std::vector<std::optional<DeviceInfo>> infosOf(std::span<const Device> devices);

struct BatchLimit {
    std::uint64_t hits = 0;
    std::uint64_t deviceBytes = 0; ///< as the stages estimate them
    std::uint64_t bufferBytes = 0;
};

/// The first of these events, and as many after it as keep within the limit.
EventRange batchWithin(const BatchLimit& limit, const Stages& stages, const Study& study, const Dataset& data,
                       EventRange events);

/// The first of these events, and as many after it as go through a lone pipeline at once. The study must be valid.
EventRange firstBatch(const Job& job, const Study& study, const Dataset& data, EventRange events,
                      const std::optional<DeviceInfo>& device);

/// The workers on one device.
struct DeviceWorkers {
    std::size_t count = 1;
    BatchLimit batch;
    std::optional<std::uint64_t> deviceBytes; ///< for each worker; without it, all that the device allows
};

/// One for each entry of infosOf(). Their batches, on the devices and on the host, take five eighths of `run.memory`.
/// The rest is for the events that the dataset keeps, the tables that are held, and the program itself. A fold
/// that may have many groups leaves its batches a quarter.
std::vector<DeviceWorkers> planWorkers(const RunRequest& request, std::span<const Device> devices);

/// The size at which a table that may spill moves to disk.
std::uint64_t heldTableBytes(const Study& study);

} // namespace seedbed
