#include "compute/base/device/opencl.h"

#include <fmt/core.h>

namespace seedbed {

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

} // namespace seedbed
