#pragma once

#include "compute/engine/run/self_test.h"

namespace seedbed {

/// Where this user's compiled kernels and verdicts go; empty if nowhere has room.
std::filesystem::path deviceCacheFolder();

struct TestedDevices {
    std::vector<Device> devices;       ///< the best first; none means the reference
    std::vector<std::string> warnings; ///< which were left out and why, and what else a user should know
};

/// Opens the devices of a `--device` choice that pass the tests. "auto" takes the best that does. Throws InputError
/// for a bad choice or options that a device cannot meet, DeviceError if none that passed will open, and Cancelled.
TestedDevices openTestedDevices(std::string_view choice, const SelfTests& tests, DeviceOptions options,
                                SelfTestOptions testing = {});

} // namespace seedbed
