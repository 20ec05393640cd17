#pragma once

#include "compute/pipeline/metrics.h"

namespace seedbed {

/// How the seeds of a batch match the truth.
struct TruthCounts {
    std::uint64_t eligible = 0; ///< charged particles that pass the cuts other than `truth.min_layers`
    std::uint64_t targets = 0;
    std::uint64_t found = 0;  ///< targets with a true seed
    std::uint64_t seeded = 0; ///< particles with a true seed, targets or not
    std::uint64_t trueSeeds = 0;
    std::uint64_t fakeSeeds = 0;
    std::uint64_t unknownSeeds = 0;
    std::uint64_t surelyLost = 0; ///< targets that would have no true seed whatever the unknown seeds are

    bool operator==(const TruthCounts&) const = default;
};

/// Under the names that the metrics, and shards, know them by.
Counts byName(const TruthCounts& counts);

std::vector<Metric> truthMetrics();

} // namespace seedbed
