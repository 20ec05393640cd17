#pragma once

#include "compute/base/core/progress.h"
#include "compute/base/device/device_info.h"
#include "compute/base/settings/study.h"
#include "compute/engine/run/result.h"

#include <filesystem>

namespace seedbed {

class Device;
class Pipeline;

using BatchTables = std::map<TableId, Table>;
/// Makes a batch count. It is called once, in the order of events, on the thread that called run().
using BatchCommit = std::function<void()>;

struct RunRequest {
    Job job = Job::Grid;
    Study study;
    std::shared_ptr<const Dataset> data;
    EventRange events;
    std::vector<TableId> tables; ///< those to keep
    bool verify = false;
    /// Where the tables with rows for each event are written as they come, in place of being kept. It must exist.
    std::filesystem::path folder;
    /// Without a folder: whether such a table moves to a scratch file once it is large.
    bool spills = false;
    /// For a caller that wants more of each batch, or other columns in its tables. It runs on several workers at once,
    /// and perhaps twice for an event, so it leaves every other effect to the commit that it returns.
    std::function<BatchCommit(Pipeline&, EventRange, BatchTables&)> afterBatch;
    /// Called a few times a second and at the end, on the thread that called run(), with what has been committed.
    std::function<void(RunTotals, std::vector<DeviceWork>)> watch;
};

/// Go: validates, then streams the events in batches through a few workers on each device, the best device first. No
/// device means the reference. Progress counts events. A difference under `verify` is no exception; the summary holds
/// it.
Result run(const RunRequest& request, std::span<const Device> devices, const Progress& progress = {});
Result run(const RunRequest& request, const Device* device, const Progress& progress = {});

/// The first of these events, and as many after it as go through a lone pipeline at once. The study must be valid.
EventRange firstBatch(const Study& study, const Dataset& data, EventRange events,
                      const std::optional<DeviceInfo>& device);

} // namespace seedbed
