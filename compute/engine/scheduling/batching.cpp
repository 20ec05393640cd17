#include "compute/engine/scheduling/batching.h"

#include "compute/base/settings/run_settings.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/tables.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace seedbed {
namespace {

/// Enough work to fill a device, and little enough for progress and Cancel to be prompt.
constexpr std::uint64_t loneGpuBatchHits = 8'000'000;
constexpr std::uint64_t gpuBatchHits = 1'000'000;
constexpr std::uint64_t cpuBatchHits = 500'000;
/// A short run is cut up to give every worker a part, but no finer than this.
constexpr std::uint64_t leastSharedHits = 50'000;
/// Buffers come in eight sizes to each doubling.
constexpr double bufferRounding = 9.0 / 8;
/// For plans, counters and scratch, which do not grow with a batch.
constexpr std::uint64_t fixedDeviceBytes = 2 << 20;
constexpr std::uint64_t cellsPerHit = 32;
constexpr double manyGroups = 1 << 14;
constexpr std::uint64_t mostHeldTableBytes = 256 << 20;

bool isOffHost(const std::optional<DeviceInfo>& device) {
    return device && device->kind != DeviceKind::Cpu;
}

/// What the run's largest event needs while a worker has it.
struct EventFootprint {
    double deviceBytes = 0;
    double hostBytes = 0;

    double total() const { return deviceBytes + hostBytes; }
};

/// Whether a fold may have a group for each hit. Bins, layers and events alone make far fewer.
bool mayHaveManyGroups(const FoldPlan& plan) {
    for (std::size_t i = 0; i < plan.operands.size(); ++i)
        if (plan.needsOf(i).distribution && isReal(plan.operands[i].field().type))
            return true;
    double groups = 1;
    for (const FoldKey& key : plan.keys) {
        const std::optional<std::string>& column = key.expression.bareColumn();
        if (key.binning)
            groups *= key.binning->count();
        else if (column != "event" && column != "layer" && key.expression.field().type != ColumnType::Flag)
            return true;
    }
    return groups > manyGroups;
}

/// What a fold's groups may take for each hit, in a batch that is at work and in one that waits to be merged.
double groupBytesPerHit(const RunRequest& request) {
    if (!request.job.stages().contains(stages::fold))
        return 0;
    const FoldPlan plan = planFoldJob(request.study, *request.data).plan;
    return mayHaveManyGroups(plan) ? 2.0 * plan.groupBytes() : 0;
}

Memory memoryOf(const Stages& stages, const Study& study, const Dataset& data, std::uint64_t events,
                std::uint64_t hits) {
    Memory sum;
    for (const Stage* stage : inOrder(stages)) {
        const Memory own = stage->memory ? stage->memory(study, data, events, hits) : Memory();
        sum = {sum.deviceBytes + own.deviceBytes, sum.hostBytes + own.hostBytes,
               std::max(sum.largestBufferBytes, own.largestBufferBytes), std::max(sum.cells, own.cells)};
    }
    return sum;
}

EventFootprint footprintOf(const RunRequest& request) {
    const Dataset& data = *request.data;
    std::uint64_t hits = 0;
    for (const EventEntry& event : std::span(data.events).subspan(request.events.first, request.events.size()))
        hits = std::max<std::uint64_t>(hits, event.hitCount);
    const Memory memory = memoryOf(request.job.stagesRun(request.study, data), request.study, data, 1, hits);
    // Tables add their columns and the text of three batches.
    const bool keepsRows = std::ranges::any_of(request.tables, [](TableId id) { return infoOf(id).perEvent; });
    const double tableBytes = keepsRows ? 10 * 4.0 * planeCount(hitsSchema(data.schema)) : 0;
    return {memory.deviceBytes * bufferRounding, memory.hostBytes + hits * (tableBytes + groupBytesPerHit(request))};
}

DeviceWorkers planDeviceWorkers(const Device* device, double bytes, const EventFootprint& event) {
    if (device)
        bytes = std::min(bytes, 0.75 * device->memoryBudget() * event.total() / event.deviceBytes);
    const std::size_t wanted = device ? device->workerCount() : 1;
    const auto count = static_cast<std::size_t>(std::clamp<double>(bytes / event.total(), 1, wanted));
    const double events = bytes / count / event.total();
    DeviceWorkers workers{count,
                          {device && isOffHost(device->info()) ? gpuBatchHits : cpuBatchHits,
                           static_cast<std::uint64_t>(events * event.deviceBytes / bufferRounding),
                           device ? device->info().maxAllocationBytes : UINT64_MAX}};
    workers.deviceBytes = fixedDeviceBytes + static_cast<std::uint64_t>(std::max(events, 1.0) * event.deviceBytes);
    return workers;
}

} // namespace

std::vector<std::optional<DeviceInfo>> infosOf(std::span<const Device> devices) {
    std::vector<std::optional<DeviceInfo>> infos(std::max<std::size_t>(devices.size(), 1));
    std::ranges::transform(devices, infos.begin(), &Device::info);
    return infos;
}

EventRange batchWithin(const BatchLimit& limit, const Stages& stages, const Study& study, const Dataset& data,
                       EventRange events) {
    std::size_t most = 1;
    for (std::uint64_t hits = data.events[events.first].hitCount; most < std::min(events.size(), limit.hits); ++most) {
        hits += data.events[events.first + most].hitCount;
        if (hits > limit.hits)
            break;
    }
    const auto fits = [&](std::size_t count) {
        const Memory memory =
            memoryOf(stages, study, data, count, countHits(data, {events.first, events.first + count}));
        return memory.cells <= cellsPerHit * std::max(limit.hits, cpuBatchHits) &&
               memory.deviceBytes <= limit.deviceBytes && memory.largestBufferBytes <= limit.bufferBytes;
    };
    std::size_t count = 1;
    while (count < most) {
        if (const std::size_t middle = std::midpoint(most, count); fits(middle))
            count = middle;
        else
            most = middle - 1;
    }
    return {events.first, events.first + count};
}

EventRange firstBatch(const Job& job, const Study& study, const Dataset& data, EventRange events,
                      const std::optional<DeviceInfo>& device) {
    // Validation has seen to it that one event fits.
    const std::uint64_t budget =
        std::min(memoryBudget(deviceOptions(study).memoryBytes, device), hostBudgetBytes(study));
    return batchWithin(
        {isOffHost(device) ? loneGpuBatchHits : cpuBatchHits, budget, device ? device->maxAllocationBytes : budget},
        job.stagesRun(study, data), study, data, events);
}

std::vector<DeviceWorkers> planWorkers(const RunRequest& request, std::span<const Device> devices) {
    const std::vector<std::optional<DeviceInfo>> infos = infosOf(devices);
    if (request.events.size() == 0)
        return std::vector(infos.size(), DeviceWorkers{.count = 0});
    // Beside a GPU, a CPU will do little of the work.
    const auto weightOf = [](const std::optional<DeviceInfo>& device) { return isOffHost(device) ? 8.0 : 1.0; };
    const double weights = std::transform_reduce(infos.begin(), infos.end(), 0.0, std::plus(), weightOf);
    const double bytes = (groupBytesPerHit(request) > 0 ? 1.0 / 4 : 5.0 / 8) * hostBudgetBytes(request.study);
    const EventFootprint event = footprintOf(request);
    const std::uint64_t hits = countHits(*request.data, request.events);
    std::vector<DeviceWorkers> plans;
    for (std::size_t i = 0; i < infos.size(); ++i) {
        const double share = weightOf(infos[i]) / weights;
        DeviceWorkers& workers =
            plans.emplace_back(planDeviceWorkers(infos[i] ? &devices[i] : nullptr, bytes * share, event));
        const auto evenPart = static_cast<std::uint64_t>(1.1 * hits * share / workers.count);
        workers.batch.hits = std::min(workers.batch.hits, std::max(evenPart, leastSharedHits));
    }
    return plans;
}

std::uint64_t heldTableBytes(const Study& study) {
    return std::min(hostBudgetBytes(study) / 32, mostHeldTableBytes);
}

} // namespace seedbed
