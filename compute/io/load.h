#pragma once

#include "compute/core/progress.h"
#include "compute/io/dataset.h"
#include "compute/study/study.h"

namespace seedbed {

/// Reads `input.paths` under the study's Stage::Input settings, on all cores. Progress counts files.
/// Throws InputError or Cancelled.
std::shared_ptr<const Dataset> loadDataset(const Study& study, const Progress& progress = {});

/// What is wrong with the Stage::Input settings, beyond their ranges. It reads no file.
std::vector<Problem> findInputProblems(const Study& study);

} // namespace seedbed
