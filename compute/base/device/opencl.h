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

} // namespace seedbed
