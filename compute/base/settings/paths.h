#pragma once

#include "compute/base/settings/study.h"

#include <filesystem>
#include <functional>

namespace seedbed {

/// Whether an input is meant as a built-in example, as "example:tpc" is. Such a one is no path.
bool isExample(std::string_view input);
/// How the path of a table in memory starts. It is read as a file is, but stays as it is spelled.
constexpr std::string_view memoryPrefix = "memory:";
bool isInMemory(const std::filesystem::path& path);
/// Whether the name ends as a study file's does.
bool isStudyFile(std::string_view path);

/// Applies `change` to each path on disk that the settings hold.
Study withEachPath(Study study, const std::function<std::filesystem::path(const std::filesystem::path&)>& change);

} // namespace seedbed
