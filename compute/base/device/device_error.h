#pragma once

#include "compute/base/core/error.h"

namespace seedbed {

enum class DeviceFault {
    Unusable,    ///< the device lacks something that every job needs
    BadOptions,  ///< a `run.*` setting is beyond the device
    OutOfMemory, ///< the device, or `run.memory`, has no room
    Build,       ///< a kernel did not compile
    BadLaunch,   ///< a launch or transfer is beyond the device or its buffers
    Driver,      ///< any other failed OpenCL call
};

class DeviceError : public Error {
public:
    DeviceError(DeviceFault fault, const std::string& message)
        : Error(fault == DeviceFault::Unusable || fault == DeviceFault::BadOptions ? Failure::Input : Failure::Run,
                message),
          m_fault(fault) {}
    DeviceFault fault() const { return m_fault; }

private:
    DeviceFault m_fault;
};

} // namespace seedbed
