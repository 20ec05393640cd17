#pragma once

#include "compute/base/core/progress.h"
#include "compute/engine/results/result_folder.h"
#include "compute/engine/run/result.h"
#include "compute/engine/run/stored_table.h"
#include "compute/input/archives/json_file.h"
#include "compute/pipeline/metrics.h"
#include "compute/stages/fold/result.h"
#include "compute/stages/truth/curves.h"

#include <functional>
#include <map>

namespace seedbed {

/// Writes the tables that the result holds, and returns its summary with the time that this took.
Summary stageTables(const Result& result, const StagedResult& staged);

/// The same, and then commits them with `study.toml` and `summary.json`.
Summary saveResult(const Result& result, StagedResult& staged);
Summary saveResult(const Result& result, const std::filesystem::path& folder, Overwrite overwrite);

/// A result folder of any command, opened again. It needs none of the input.
struct StoredResult {
    std::filesystem::path folder;
    std::string command;
    Study study;
    std::uint64_t events = 0;
    Metrics metrics;
    std::string truthCuts;     ///< as in Summary, if the folder has it
    std::string truthCoverage; ///< likewise
    std::vector<std::string> warnings;
    Table summary; ///< `field` and `value`, as text: all of summary.json but its inputs and a sweep's points
    Table inputs;  ///< `path`, `bytes` and `checksum`
    Table reasons; ///< `reason` and `count`, of an explanation
    std::map<std::string, std::shared_ptr<const StoredTable>> tables;
    std::shared_ptr<const FoldResult> fold;
};

/// Progress counts tables. Throws InputError, which names a newer format or a damaged file, or Cancelled.
StoredResult openResultFolder(const std::filesystem::path& folder, const Progress& progress = {});

/// The summary.json of a finished result in a format that this version knows. Throws InputError.
JsonValue readSummary(const std::filesystem::path& folder);
std::vector<InputFile> inputFilesIn(const JsonValue& summary);
/// Those that it has, among those that this version declares.
Metrics metricsIn(const JsonValue& summary);
/// Throws InputError if a setting is out of range.
Study readStoredStudy(const std::filesystem::path& folder);

// What plots need of a stored table, in one pass that holds little of it.

/// Calls `use` with runs of rows that have these columns as doubles, on all cores but one call at a time, in any order.
/// Throws InputError if the table lacks one.
void scanNumbers(const StoredTable& table, const std::vector<std::string>& columns, const std::stop_token& stop,
                 const std::function<void(const Table&)>& use);

/// Of a stored `particles` table.
EfficiencyCurves efficiencyCurves(const StoredTable& particles, const TruthCuts& cuts, const std::stop_token& stop);

} // namespace seedbed
