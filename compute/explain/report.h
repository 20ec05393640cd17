// An explanation's part of a summary.
#pragma once

#include "compute/pipeline/report_format.h"

namespace seedbed {

struct Explanation;

/// For one particle, `found` says whether it was, in place of the count.
void addExplanationFields(Json& json, const Explanation& explanation);
std::string explanationLines(const Explanation& explanation);

} // namespace seedbed
