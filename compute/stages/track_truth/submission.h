#pragma once

#include "compute/pipeline/pipeline.h"

namespace seedbed {

/// A TrackML submission: `event_id`, `hit_id` and `track_id` for every hit of the input, by rising id. A `track_id` is
/// one above the tables' `track`, since 0 means that the hit is on none.
Table submissionTable(Pipeline& pipeline);

} // namespace seedbed
