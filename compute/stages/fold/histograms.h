#pragma once

#include "compute/input/tables/uhi.h"
#include "compute/stages/fold/result.h"

namespace seedbed {

/// One for each of the fold's values, with an axis for each key. Rows without a key are counted apart. Throws
/// InputError for a fold without keys, or with too many bins.
std::vector<Histogram> histogramsOf(const FoldResult& fold);

} // namespace seedbed
