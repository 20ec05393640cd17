#pragma once

#include "compute/engine/results/result_folder.h"
#include "compute/engine/run/result.h"

namespace seedbed {

/// Writes the tables that the result holds, and returns its summary with the time that this took.
Summary stageTables(const Result& result, const StagedResult& staged);

/// The same, and then commits them with `study.toml` and `summary.json`.
Summary saveResult(const Result& result, StagedResult& staged);
Summary saveResult(const Result& result, const std::filesystem::path& folder, Overwrite overwrite);

} // namespace seedbed
