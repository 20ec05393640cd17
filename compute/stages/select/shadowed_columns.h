#pragma once

#include "compute/base/core/problem.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// The stage's expressions, which are over this table, that say `layer`, `r`, `phi`, `eta` or `cell` although the file
/// has a column of that name with other values than Seedbed's own.
std::vector<Problem> findShadowedColumnProblems(const Study& study, const Dataset& data, StageId stage,
                                                std::string_view table);

} // namespace seedbed
