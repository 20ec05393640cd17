#pragma once

#include "compute/engine/scheduling/run_totals.h"
#include "compute/pipeline/pipeline.h"

#include <filesystem>

namespace seedbed {

/// Makes a batch count. It is called once, in the order of events, on the thread that called run().
using BatchCommit = std::function<void()>;

struct RunRequest {
    Job job;
    Study study;
    std::shared_ptr<const Dataset> data;
    EventRange events;
    std::vector<TableId> tables; ///< those to keep
    bool verify = false;
    /// Where the tables with rows for each event are written as they come, in place of being kept. It must exist.
    std::filesystem::path folder;
    /// Without a folder: whether such a table moves to a scratch file once it is large.
    bool spills = false;
    /// For a caller that wants more of each batch. It runs on several workers at once, and perhaps twice for an event,
    /// so it leaves every other effect to the commit that it returns.
    std::function<BatchCommit(Pipeline&)> afterBatch;
    /// Called a few times a second and at the end, on the thread that called run(), with what has been committed.
    std::function<void(RunTotals, std::vector<DeviceWork>)> watch;
};

} // namespace seedbed
