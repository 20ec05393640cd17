#pragma once

#include "compute/formats/file_events.h"

namespace seedbed {

/// Gives the events their truth: from a `particle_id` column, a truth file, or ACTS's map from measurements to
/// simulated hits, and from the particles file. Without any of the first three they get none.
void attachTruth(FileEvents& read, const HitSource& source, const Study& study);

} // namespace seedbed
