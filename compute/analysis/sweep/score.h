#pragma once

#include "compute/analysis/sweep/product.h"
#include "compute/pipeline/timings.h"

namespace seedbed {

/// How one set of settings did.
struct Score {
    const Product* of = &products::seeds;
    Counts counts;
    Metrics metrics; ///< of those counts
    double ms = 0;   ///< to bin the hits and make the product
    Timings steps;   ///< the parts of that time

    /// Runs what the pipeline has selected, and adds it to the batches before.
    void addBatch(Pipeline& pipeline);
    Measurement efficiency() const { return metrics[of->efficiency]; }
    Measurement fakeRate() const { return metrics[of->fakeRate]; }
    std::string countText() const;
    /// What a tune is judged by beside its efficiency. The fake rate would fall with every duplicate.
    std::optional<double> fakesPerTarget() const;
};

} // namespace seedbed
