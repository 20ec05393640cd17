#include "compute/base/device/device.h"

#include "compute/base/core/machine.h"
#include "compute/base/core/parallel.h"
#include "compute/base/device/device_state.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace seedbed {
namespace {

/// On an H200 with 16 cores, a fold of 1,000 events' seeds takes 8.6 s with one, 2.4 s with 6 and 2.3 s with 12. A fold
/// of their hits takes 0.9 s with 6 and 1.1 s with 12.
constexpr std::size_t gpuWorkers = 6;
constexpr std::size_t cpuWorkers = 2;
constexpr std::size_t mostQueues = 64;
constexpr std::size_t mostGroups = 0x7fffffff;

std::size_t usualWorkers(const DeviceInfo& info) {
    // Each worker keeps a core busy with reading and writing.
    return std::min(info.kind == DeviceKind::Cpu ? cpuWorkers : gpuWorkers, coreCount());
}

DeviceInfo checked(const DeviceInfo& info, const DeviceOptions& options) {
    const TraceScope scope(options.trace.get(), "open", "check the device and options");
    if (!info.usable())
        throw DeviceError(DeviceFault::Unusable, fmt::format("{} cannot be used: {}. Choose another from `seedbed "
                                                             "devices`.",
                                                             info.name, info.whyUnusable));
    if (const auto problems = findProblems(options, info); !problems.empty())
        throw DeviceError(DeviceFault::BadOptions, fmt::format("{}: {}", problems[0].key, problems[0].message));
    return info;
}

cl::Context createContext(const cl::Device& device, const DeviceInfo& info, Trace* trace) {
    const TraceScope scope(trace, "open", "create the context");
    cl_int status = CL_SUCCESS;
    cl::Context context(device, nullptr, nullptr, nullptr, &status);
    check(status, "create a context", info.name);
    return context;
}

} // namespace

std::vector<Problem> findProblems(const DeviceOptions& options, const DeviceInfo& info) {
    std::vector<Problem> problems;
    if (const auto size = options.workGroup; size && (!std::has_single_bit(*size) || *size > info.maxWorkGroup))
        problems.push_back({"run.work_group", fmt::format("{} does not suit {}. Use a power of two up to {}, or auto.",
                                                          *size, info.name, std::bit_floor(info.maxWorkGroup))});
    const auto requireUpTo = [&](const char* key, std::optional<std::size_t> count, std::size_t most) {
        if (count && (*count == 0 || *count > most))
            problems.push_back(
                {key, fmt::format("{} does not suit {}. Use 1 to {}, or auto.", *count, info.name, most)});
    };
    requireUpTo("run.max_groups", options.maxGroups, mostGroups);
    requireUpTo("run.streams", options.streams, mostQueues);
    return problems;
}

std::uint64_t memoryBudget(std::optional<std::uint64_t> wanted, const std::optional<DeviceInfo>& info) {
    std::uint64_t present = info ? info->globalBytes : hostMemoryBytes();
    if (info && (info->kind == DeviceKind::Cpu || info->sharesHostMemory))
        present = std::min(present, hostMemoryBytes());
    return wanted ? std::min(*wanted, present) : present / 4 * 3;
}

DeviceState::DeviceState(const DeviceInfo& deviceInfo, DeviceOptions deviceOptions)
    : info(checked(deviceInfo, deviceOptions)),
      options(std::move(deviceOptions)),
      budgetBytes(memoryBudget(options.memoryBytes, info)),
      device(static_cast<cl_device_id>(info.handle), true),
      context(createContext(device, info, options.trace.get())),
      programs(context, device, info, options) {
    const TraceScope scope(options.trace.get(), "open", "start the queues");
    // With one to spare, previews do not wait behind a Go.
    while (queues.size() < options.streams.value_or(usualWorkers(info) + 1)) {
        cl_int status = CL_SUCCESS;
        queues.emplace_back(context, device, options.trace ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
        check(status, "start a queue", info.name);
    }
    streamsOnQueue.resize(queues.size());
}

std::size_t DeviceState::joinQueue() {
    const std::scoped_lock lock(queueMutex);
    const auto quietest = std::ranges::min_element(streamsOnQueue);
    ++*quietest;
    return quietest - streamsOnQueue.begin();
}

void DeviceState::leaveQueue(std::size_t queue) {
    const std::scoped_lock lock(queueMutex);
    --streamsOnQueue[queue];
}

Device::Device(const DeviceInfo& info, const DeviceOptions& options)
    : m_state(std::make_shared<DeviceState>(info, options)) {}

const DeviceInfo& Device::info() const {
    return m_state->info;
}

const DeviceOptions& Device::options() const {
    return m_state->options;
}

std::size_t Device::queueCount() const {
    return m_state->queues.size();
}

std::size_t Device::workerCount() const {
    return options().streams.value_or(usualWorkers(info()));
}

std::uint64_t Device::memoryBudget() const {
    return m_state->budgetBytes;
}

std::uint64_t Device::peakBytes() const {
    return m_state->peakBytes;
}

std::vector<Device> openDevices(std::span<const DeviceInfo> infos, const DeviceOptions& options,
                                std::vector<std::string>& warnings) {
    std::vector<Device> devices;
    for (const DeviceInfo& info : infos) {
        try {
            devices.emplace_back(info, options);
        } catch (const DeviceError& error) {
            if (error.failure() == Failure::Input || (devices.empty() && &info == &infos.back()))
                throw;
            warnings.push_back(fmt::format("Device {} is left out. {}", info.number, error.what()));
        }
    }
    return devices;
}

} // namespace seedbed
