#include "compute/device/opencl.h"

#include <fmt/core.h>

namespace seedbed {

void check(cl_int status, std::string_view action, std::string_view deviceName) {
    if (status == CL_SUCCESS)
        return;
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
        throw DeviceError(DeviceFault::OutOfMemory,
                          fmt::format("Could not {} on {}: out of memory. Lower run.memory, or close other programs "
                                      "that use the device.",
                                      action, deviceName));
    throw DeviceError(DeviceFault::Driver,
                      fmt::format("Could not {} on {}: OpenCL error {}. Try another device, or --device reference.",
                                  action, deviceName, status));
}

} // namespace seedbed
