#pragma once

#include "compute/base/core/files.h"
#include "compute/base/core/problem.h"
#include "compute/base/core/trace.h"
#include "compute/base/device/device_error.h"
#include "compute/base/device/device_info.h"

#include <memory>
#include <span>

namespace seedbed {

/// Hears of what is about to be asked of a device, on the asking thread. What it throws counts as the driver's failure.
class DeviceMonitor {
public:
    virtual ~DeviceMonitor() = default;
    virtual void beforeAllocation(std::size_t /*bytes*/) {}
    virtual void beforeLaunch(std::string_view /*kernel*/) {}
};

/// How a device is to be used. What is left unset is chosen to suit it.
struct DeviceOptions {
    std::optional<std::size_t> workGroup; ///< for kernels that take any size
    std::optional<std::size_t> maxGroups; ///< in one launch
    std::optional<std::size_t> streams;
    std::optional<std::uint64_t> memoryBytes;
    std::filesystem::path cache = cacheFolder(); ///< empty for none
    std::shared_ptr<Trace> trace;
    std::shared_ptr<DeviceMonitor> monitor;
    bool exactBuffers = false; ///< no rounding up of sizes, so that a checker sees every stray access

    bool operator==(const DeviceOptions&) const = default;
};

/// The options that this device cannot meet, each under its `run.*` key.
std::vector<Problem> findProblems(const DeviceOptions& options, const DeviceInfo& info);

/// The most that jobs may hold on the device, or on the host where there is no device.
std::uint64_t memoryBudget(std::optional<std::uint64_t> wanted, const std::optional<DeviceInfo>& info);

struct DeviceState;

/// An open device: its context, queues and compiled programs. Copies and threads share it; each thread works through a
/// Stream of its own.
class Device {
public:
    /// Checks the device and the options, then starts the queues idle. Throws DeviceError, leaving nothing open.
    Device(const DeviceInfo& info, const DeviceOptions& options = {});

    const DeviceInfo& info() const;
    const DeviceOptions& options() const;
    std::size_t queueCount() const;
    /// The batches that a run has on it at once.
    std::size_t workerCount() const;
    std::uint64_t memoryBudget() const;
    /// The most that buffers have held at one time.
    std::uint64_t peakBytes() const;

private:
    friend class Stream;
    std::shared_ptr<DeviceState> m_state;
};

/// Opens each of them, and leaves out with a warning any that will not open. Throws DeviceError if none does.
std::vector<Device> openDevices(std::span<const DeviceInfo> infos, const DeviceOptions& options,
                                std::vector<std::string>& warnings);

} // namespace seedbed
