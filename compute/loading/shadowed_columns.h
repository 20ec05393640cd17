#pragma once

#include "compute/core/problem.h"
#include "compute/dataset/dataset.h"
#include "compute/study/study.h"

namespace seedbed {

/// Expressions, in stages up to `last`, that say `layer`, `r`, `phi`, `eta` or `cell` although the file has a column of
/// that name with other values than Seedbed's own.
std::vector<Problem> findShadowedColumnProblems(const Study& study, const Dataset& data, Stage last);

} // namespace seedbed
