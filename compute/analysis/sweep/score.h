#pragma once

#include "compute/pipeline/pipeline.h"

namespace seedbed {

/// What a sweep runs at each point.
Job sweptJob();

/// How one set of settings did.
struct Score {
    Counts counts;
    Metrics metrics; ///< of those counts
    double ms = 0;   ///< to bin the hits and find the seeds

    /// Runs what the pipeline has selected, and adds it to the batches before.
    void addBatch(Pipeline& pipeline);
    /// What a tune is judged by beside its efficiency. The fake rate would fall with every duplicate.
    std::optional<double> fakesPerTarget() const;
};

} // namespace seedbed
