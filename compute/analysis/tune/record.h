#pragma once

#include "compute/analysis/tune/tune.h"
#include "compute/engine/results/result_folder.h"

namespace seedbed {

/// Writes `trials.csv`, `summary.json`, the start as `study.toml`, the winner as `best.toml`, and the history.
void saveTune(const Tune& tune, const std::filesystem::path& folder, Overwrite overwrite);

/// The history of the tune that was saved there. Throws InputError.
TuneHistory loadTuneHistory(const std::filesystem::path& folder, const Product& of);

} // namespace seedbed
