#pragma once

#include "compute/study/study.h"

#include <filesystem>
#include <functional>

namespace seedbed::ui {

/// Applies `change` to each path in the study. The built-in examples are no paths.
Study withEachPath(Study study, const std::function<std::filesystem::path(const std::filesystem::path&)>& change);

} // namespace seedbed::ui
