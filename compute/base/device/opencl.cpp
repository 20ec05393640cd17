#include "compute/base/device/opencl.h"

#include "compute/base/core/files.h"
#include "compute/base/core/parallel.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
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

std::filesystem::path usualPoclCache() {
    if (const char* given = std::getenv("POCL_CACHE_DIR"); given && *given)
        return given;
    const std::filesystem::path own = cacheFolder();
    return own.empty() ? own : own.parent_path() / "pocl" / "kcache";
}

bool setPoclVariables() {
    // It would start a thread for each core of the machine. The variable has the second name from PoCL 4 on.
    constexpr std::array threadLimits{"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"};
    if (std::ranges::none_of(threadLimits, [](const char* name) { return std::getenv(name) != nullptr; }))
        for (const char* name : threadLimits)
            setenv(name, std::to_string(coreCount()).c_str(), 1);
    // PoCL sets this as it starts. A new variable would move the environment while Qt's threads may be reading it.
    setenv("HWLOC_PLUGINS_PATH", "/dev/null", 0);
    const std::filesystem::path cache = usableCacheFolder(usualPoclCache(), "pocl");
    if (cache.empty())
        unsetenv("POCL_CACHE_DIR"); // PoCL aborts on an empty one
    return !cache.empty() && setenv("POCL_CACHE_DIR", cache.c_str(), 1) == 0;
}

} // namespace

void check(cl_int status, std::string_view action, std::string_view deviceName) {
    if (status == CL_SUCCESS)
        return;
    const std::string failure = fmt::format("Could not {} on {}", action, deviceName);
    switch (status) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE: // no buffer is empty, so it was too large
        throw DeviceError(DeviceFault::OutOfMemory,
                          failure + ": out of memory. Lower run.memory, or close other programs that use the device.");
    case CL_OUT_OF_RESOURCES:
        // Drivers say this both of a full device and of a broken one. A smaller batch is worth trying first.
        throw DeviceError(DeviceFault::OutOfMemory,
                          failure + ": it is out of resources. Lower run.memory, or try another device.");
    default:
        throw DeviceError(
            DeviceFault::Driver,
            fmt::format("{}: OpenCL error {}. Try another device, or --device reference.", failure, status));
    }
}

bool preparePocl() {
    static const bool canCompile = setPoclVariables();
    return canCompile;
}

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
