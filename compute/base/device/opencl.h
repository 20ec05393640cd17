// The only door to OpenCL. Only this folder and its tests include it.
#pragma once

#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include "compute/base/device/device_error.h"

#include <CL/opencl.hpp>

#include <string_view>

namespace seedbed {

/// Throws DeviceError unless `status` is success. `action` completes "Could not …".
void check(cl_int status, std::string_view action, std::string_view deviceName);

// What PoCL, the usual driver for CPUs, needs beyond what OpenCL says.

constexpr std::string_view poclPlatform = "Portable Computing Language";

/// Call before the drivers are loaded. Holds PoCL to this process's cores, and finds room for its compiler's files.
/// False if there is none, and its compiler would abort the process.
bool preparePocl();

/// One call's worth of a launch, in work-items.
struct LaunchRange {
    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t groupSize = 0;
};

/// PoCL lists a kernel anew for a larger launch. If launches of two sizes run at once, it releases the wrong entry and
/// aborts. So there a launch first waits for other queues' launches of the same kernel. `event` may be null.
cl_int launchOnPocl(const cl::CommandQueue& queue, const cl::Kernel& kernel, std::string_view name, LaunchRange range,
                    cl::Event* event);

} // namespace seedbed
