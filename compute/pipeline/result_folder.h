#pragma once

#include "compute/io/dataset.h"
#include "compute/study/study.h"

#include <filesystem>
#include <functional>

namespace seedbed {

/// The one table of a result that no pipeline gives.
constexpr std::string_view sweepTableName = "sweep";

enum class Overwrite { No, Yes };

/// Throws InputError if the result could not go there, so that a command can fail before it works.
void requireResultFolder(const std::filesystem::path& folder, Overwrite overwrite);

struct ResultFiles {
    std::map<std::string, Table> tables; ///< by name
    Study study;
    std::vector<InputFile> inputs; ///< which are never replaced
    std::function<std::string(double writeMs)> summaryJson;
};

/// Writes the tables, `study.toml` and `summary.json`, in place of any result that the folder holds.
void saveResultFolder(const ResultFiles& files, const std::filesystem::path& folder, Overwrite overwrite);

} // namespace seedbed
