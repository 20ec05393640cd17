#pragma once

#include "compute/input/experiments/side_file.h"

namespace seedbed {

/// Gives the events their truth: from a `particle_id` column, a truth file, or ACTS's simulated hits, and from the
/// particles file. Without any of the first three they get none. An empty table of hits becomes one empty event, unless
/// its side files list events.
void attachTruth(TableEvents& read, const HitSource& source, const Study& study);

} // namespace seedbed
