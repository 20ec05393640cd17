#pragma once

#include "compute/device/device.h"
#include "compute/device/opencl.h"
#include "compute/device/program_cache.h"

#include <atomic>

namespace seedbed {

/// The inside of a Device. Its streams and their buffers keep it alive.
struct DeviceState {
    DeviceState(const DeviceInfo& deviceInfo, DeviceOptions deviceOptions);

    DeviceInfo info;
    DeviceOptions options;
    std::uint64_t budgetBytes;
    cl::Device device;
    cl::Context context;
    std::vector<cl::CommandQueue> queues;
    ProgramCache programs;
    std::atomic<std::size_t> streamsStarted = 0;
    std::atomic<std::uint64_t> heldBytes = 0;
    std::atomic<std::uint64_t> peakBytes = 0;
};

} // namespace seedbed
