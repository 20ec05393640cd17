#pragma once

#include "compute/core/progress.h"
#include "compute/device/device_info.h"
#include "compute/fold/result.h"
#include "compute/pipeline/result_folder.h"
#include "compute/pipeline/summary.h"
#include "compute/study/study.h"

#include <filesystem>

namespace seedbed {

class Device;
class Pipeline;

struct RunRequest {
    Job job = Job::Grid;
    Study study;
    std::shared_ptr<const Dataset> data;
    EventRange events;
    std::vector<TableId> tables; ///< those to keep
    bool verify = false;
    /// For a caller that wants more of each batch than its tables.
    std::function<void(Pipeline&, EventRange)> afterBatch;
};

struct Result {
    Study study;
    std::map<TableId, Table> tables;
    std::optional<FoldResult> fold; ///< of Job::Fold
    Summary summary;
};

/// Go: validates, then runs the events in batches that fit in memory. A null device means the reference. Progress
/// counts events. A difference under `verify` is no exception; the summary holds it.
Result run(const RunRequest& request, const Device* device, const Progress& progress = {});

/// The first of these events, and as many after it as go through a pipeline at once. The study must be valid.
EventRange firstBatch(const Study& study, const Dataset& data, EventRange events,
                      const std::optional<DeviceInfo>& device);

/// Writes the tables, `study.toml` and `summary.json`, and returns the summary with its time for writing.
Summary saveResult(const Result& result, const std::filesystem::path& folder, Overwrite overwrite);

} // namespace seedbed
