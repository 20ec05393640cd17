#pragma once

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "tests/compute/stages/fit/fitting.h"

#include <random>

namespace seedbed::test {

/// Some columns of a table as CSV, with the rows shuffled.
inline std::string shuffledCsv(const Table& table, const std::vector<std::string>& names) {
    std::vector<std::string> lines(table.rowCount());
    for (std::size_t row = 0; row < lines.size(); ++row)
        lines[row] = joined(mapped(names, [&](const std::string& name) { return table[name].toText(row); }), ",");
    std::ranges::shuffle(lines, std::mt19937(1));
    return joined(names, ",") + '\n' + joined(lines, "\n") + '\n';
}

inline std::string ownTracksAsCsv(const TrackInput& input) {
    return shuffledCsv(pipelineOn(nullptr, input)->table(tables::trackHits), {"event", "track", "hit_id"});
}

} // namespace seedbed::test
