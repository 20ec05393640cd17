#pragma once

#include "tests/bench/bench.h"

namespace seedbed::bench {

/// Whole folds of the input's hits, from the table on the device to the finished result, beside pandas where it exists.
void measureFoldsOfHits(Bench& bench);

} // namespace seedbed::bench
