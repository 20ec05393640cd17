#pragma once

#include "compute/engine/run/run.h"
#include "compute/engine/run/table_sink.h"
#include "compute/pipeline/schemas.h"

namespace seedbed {

/// Takes from each batch what a run needs, and adds it up into the result.
class Collector {
public:
    Collector(const RunRequest& request, Summary summary);

    Summary& summary() { return m_result.summary; }
    RunTotals totals() const { return m_totals.value(); }

    /// Does all the work on the batch that the pipeline has selected. Any number of threads may call it at once, since
    /// only the commit changes the collector.
    BatchCommit gather(Pipeline& pipeline, EventRange events, const std::string& deviceName);
    /// For a geometry alone, which has no batch to verify.
    void verifyGeometry(const Device* device);
    /// It needs neither hits nor a device.
    Result finish() &&;

private:
    struct Part;

    RunTotals totalsOf(Pipeline& pipeline, EventRange events) const;
    void commit(Part part);
    void recordVerdict(const std::string& difference);
    bool readsModules() const;
    /// The survey has counted the hits on each module over all the events, so only a part of them is counted again.
    bool takesAllEvents() const { return m_request.events.size() == m_request.data->events.size(); }
    void closeSinks();
    void describeDetector();
    void describeTruth();

    const RunRequest& m_request;
    std::optional<FoldJob> m_fold;
    std::map<TableId, TableSink> m_sinks;
    TotalsSum m_totals;
    Result m_result;
};

} // namespace seedbed
