#pragma once

#include "compute/analysis/sweep/sweep.h"
#include "compute/engine/results/result_folder.h"

namespace seedbed {

/// The input's warnings, the points that could not run and why, and whether the sweep was cut short.
std::vector<std::string> sweepWarnings(const Sweep& sweep);
/// The first difference from the reference, in words.
std::optional<std::string> findDifference(const Sweep& sweep);

std::string toJson(const Sweep& sweep);
std::string toText(const Sweep& sweep);

/// Writes `sweep.csv`, `summary.json`, and the settings that the points start from as `study.toml`.
void saveSweep(const Sweep& sweep, const std::filesystem::path& folder, Overwrite overwrite);

} // namespace seedbed
