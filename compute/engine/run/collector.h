#pragma once

#include "compute/engine/run/run.h"
#include "compute/engine/run/stored_table.h"
#include "compute/stages/fold/fold_stage.h"

namespace seedbed {

/// Takes from each batch what a run needs, and adds it up into the result.
class Collector {
public:
    Collector(const RunRequest& request, Summary summary);

    Summary& summary() { return m_result.summary; }
    RunTotals totals() const { return m_totals.value(); }

    /// Does all the work on the batch that the pipeline has selected. Any number of threads may call it at once, since
    /// only the commit changes the collector.
    BatchCommit gather(Pipeline& pipeline, const std::string& deviceName);
    /// For a geometry alone, which has no batch to verify.
    void verifyGeometry(const Device* device);
    /// It needs no device. What describes the whole run is worked out on `whole`, a pipeline of the reference.
    Result finish(Pipeline& whole, const std::stop_token& stop) &&;

private:
    struct Part;

    RunTotals totalsOf(Pipeline& pipeline) const;
    std::string verify(Pipeline& pipeline, std::string_view deviceName, std::string_view what) const;
    void commit(Part part);
    void recordVerdict(const std::string& difference);
    void closeSinks();
    /// What the stages say of the run as a whole.
    RunTotals describe(Pipeline& whole, const std::stop_token& stop);

    const RunRequest& m_request;
    Stages m_stages;
    std::optional<FoldJob> m_fold;
    std::map<TableId, TableSink> m_sinks;
    TotalsSum m_totals;
    Result m_result;
};

} // namespace seedbed
