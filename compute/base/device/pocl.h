// What PoCL, the usual driver for CPUs, needs beyond what OpenCL says.
#pragma once

#include "compute/base/device/opencl.h"

#include <string_view>

namespace seedbed {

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
