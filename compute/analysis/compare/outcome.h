#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/metrics.h"
#include "compute/stages/track_truth/track_curves.h"

#include <filesystem>

namespace seedbed {

struct Result;

/// All that a comparison needs of a result. It holds no hits, so it is cheap to keep after its data is closed.
struct Outcome {
    std::string name;
    Study study;
    std::vector<InputFile> inputs;
    std::uint64_t events = 0;
    Metrics metrics;
    Table particles;            ///< empty without truth; `reason`, `value` and `limit` are there if it was explained
    TrackCurves trackCurves;    ///< of tracks with truth that were measured, and not read from a folder
    EfficiencyCurves seedFakes; ///< of seeds, likewise
    Table seedRows;             ///< the `rows` table, if the seeds of one batch were measured

    bool isExplained() const { return particles.find("reason"); }
};

Outcome outcomeOf(const Result& result, std::string name);

/// Reads a folder that `--out` wrote. Throws InputError.
Outcome readOutcome(const std::filesystem::path& folder);

} // namespace seedbed
