#pragma once

#include "compute/base/device/device.h"
#include "compute/base/device/opencl.h"
#include "compute/base/device/program_cache.h"

#include <atomic>

namespace seedbed {

/// The inside of a Device. Its streams and their buffers keep it alive.
struct DeviceState {
    DeviceState(const DeviceInfo& deviceInfo, DeviceOptions deviceOptions);

    /// The number of the queue that has the fewest streams.
    std::size_t joinQueue();
    void leaveQueue(std::size_t queue);

    DeviceInfo info;
    DeviceOptions options;
    std::uint64_t budgetBytes;
    cl::Device device;
    cl::Context context;
    std::vector<cl::CommandQueue> queues;
    ProgramCache programs;
    std::mutex queueMutex;
    std::vector<std::size_t> streamsOnQueue;
    std::atomic<std::uint64_t> heldBytes = 0;
    std::atomic<std::uint64_t> peakBytes = 0;
};

} // namespace seedbed
