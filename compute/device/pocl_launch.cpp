#include "compute/device/pocl_launch.h"

#include <map>
#include <mutex>
#include <string>

namespace seedbed {
namespace {

/// Only this queue can have launches of the kernel still to finish.
struct LatestLaunch {
    std::mutex mutex;
    cl::CommandQueue queue;
    cl::Event event;
};

/// PoCL's table of kernels spans its contexts, and so does this.
LatestLaunch& latestLaunchOf(std::string_view name) {
    static std::mutex mutex;
    // Never freed: drivers may be unloaded before static objects are destroyed.
    static auto* const kernels = new std::map<std::string, LatestLaunch>();
    const std::scoped_lock lock(mutex);
    return (*kernels)[std::string(name)];
}

} // namespace

cl_int launchOnPocl(const cl::CommandQueue& queue, const cl::Kernel& kernel, std::string_view name, LaunchRange range,
                    cl::Event* event) {
    LatestLaunch& latest = latestLaunchOf(name);
    const std::scoped_lock lock(latest.mutex);
    if (latest.event() && latest.queue() != queue())
        latest.event.wait(); // if it failed, its own stream says so
    cl::Event launch;
    const cl_int status = queue.enqueueNDRangeKernel(kernel, range.first ? cl::NDRange(range.first) : cl::NullRange,
                                                     range.count, range.groupSize, nullptr, &launch);
    if (status != CL_SUCCESS)
        return status;
    latest.queue = queue;
    latest.event = launch;
    if (event)
        *event = launch;
    return status;
}

} // namespace seedbed
