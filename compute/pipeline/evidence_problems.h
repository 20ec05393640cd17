#pragma once

#include "compute/dataset/evidence.h"
#include "compute/study/study.h"

namespace seedbed {

/// Where the input contradicts itself, or the study's units and field.
std::vector<Problem> findEvidenceProblems(const Study& study, const Evidence& evidence);

} // namespace seedbed
