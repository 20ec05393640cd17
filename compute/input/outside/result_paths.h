// Which files hold another program's seeds or tracks.
#pragma once

#include "compute/input/outside/result_columns.h"

#include <filesystem>
#include <span>

namespace seedbed {

struct ResultPaths {
    std::vector<std::filesystem::path> files;
    std::vector<std::string> warnings;
};

/// A file stands for itself, and a name with * for those that match it. Of a folder's tables it takes those whose
/// names fit the kind best. Throws InputError for a path that gives no file.
ResultPaths findResultPaths(std::span<const std::string> paths, ResultKind kind);

/// Whether the file's name has a *, and no file has that very name.
bool isNamePattern(const std::filesystem::path& path);
/// None unless it is such a name.
std::vector<std::filesystem::path> filesMatching(const std::filesystem::path& pattern);

/// False where the name is enough to tell that it is data, a study or a result folder. It opens no file.
bool mayHoldResults(const std::filesystem::path& path);

/// What a file, or a folder of nothing else, holds by its columns. Nothing for data, and for what cannot be read.
std::optional<ResultKind> kindOfResultsIn(const std::filesystem::path& path);

} // namespace seedbed
