#pragma once

#include "compute/fold/result.h"
#include "compute/io/uhi.h"

namespace seedbed {

/// One for each of the fold's values, with an axis for each key. Rows without a key are counted apart. Throws
/// InputError for a fold without keys, or with too many bins.
std::vector<Histogram> histogramsOf(const FoldResult& fold);

} // namespace seedbed
