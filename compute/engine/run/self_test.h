// Small jobs whose results on a device must be the reference's, byte for byte, before the device gives any others.
#pragma once

#include "compute/base/device/device.h"
#include "compute/pipeline/job.h"

#include <chrono>
#include <functional>
#include <set>
#include <stop_token>

namespace seedbed {

struct Dataset;
class Study;

/// The names of some that the stages declare.
using SelfTests = std::set<std::string_view>;

/// The tests of the kernels that this job runs. The study need not be valid.
SelfTests selfTestsFor(const Job& job, const Study& study, const Dataset& data);
/// For a caller that may run any job on this device, and change any setting but `grid.strategy`.
SelfTests usualSelfTests(const Study& study);
std::vector<std::string_view> selfTestsInOrder();

struct SelfTestOptions {
    std::filesystem::path cache; ///< for verdicts and kernels; empty for none
    std::stop_token stop;
    /// For a device that does nothing. Compiling a kernel takes seconds, and on a crowded machine many times as long.
    std::chrono::milliseconds patience = std::chrono::minutes(2);
    std::shared_ptr<DeviceMonitor> monitor;
    /// Called before each test that has to be run.
    std::function<void(const DeviceInfo&, std::string_view test)> announce;
};

/// Runs those of the tests that the device has no stored verdict for, and says why it cannot be trusted; nothing if it
/// can. Throws Cancelled.
std::optional<std::string> findSelfTestFailure(const DeviceInfo& info, const SelfTests& tests,
                                               const SelfTestOptions& options);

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
