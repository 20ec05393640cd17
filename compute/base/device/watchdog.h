#pragma once

#include "compute/base/device/device.h"

#include <chrono>
#include <functional>

namespace seedbed {

/// How work under a watchdog ended.
enum class Watched { Finished, Hung };

/// Opens the device and calls `work` on another thread, and throws what that throws. If no launch or allocation is
/// asked for during `patience`, the driver is taken to hang. The thread is then left behind, so `work` must own all
/// that it uses. Meanwhile `onWait` is told, several times a second, for how long none has been asked for.
Watched runWithWatchdog(const DeviceInfo& info, DeviceOptions options, std::function<void(const Device&)> work,
                        std::chrono::milliseconds patience,
                        const std::function<void(std::chrono::milliseconds silence)>& onWait);

} // namespace seedbed
