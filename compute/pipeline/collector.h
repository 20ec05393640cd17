#pragma once

#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/run.h"
#include "compute/pipeline/schemas.h"

namespace seedbed {

/// Adds up what the batches of a run give.
class Collector {
public:
    Collector(const RunRequest& request, Summary summary);

    Summary& summary() { return m_result.summary; }
    void addBatch(Pipeline& batch);
    /// `whole` has all the run's events selected. It is asked only for what needs no hits on the device.
    Result finish(Pipeline& whole) &&;

private:
    void finishFold(Pipeline& whole);
    void describeDetector(const Misalignment& misalignment);
    void addCaveats();

    const RunRequest& m_request;
    Result m_result;
    std::map<TableId, std::vector<Table>> m_parts;
    std::optional<FoldJob> m_fold;
    Aggregates m_folded;
};

} // namespace seedbed
