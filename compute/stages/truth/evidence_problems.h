#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/evidence.h"

namespace seedbed {

/// Where the input contradicts itself, or the study's units and field.
std::vector<Problem> findEvidenceProblems(const Study& study, const Evidence& evidence);

} // namespace seedbed
