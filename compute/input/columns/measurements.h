// ACTS's digitised hits, which are measured in the frames of their modules.
#pragma once

#include "compute/input/events/raw_event.h"
#include "compute/input/geometry/geometry.h"
#include "compute/input/tables/table_file.h"

namespace seedbed {

bool holdsActsMeasurements(const TableFile& file);

/// Whether the first rows have global positions; nothing if there are no rows to tell.
std::optional<bool> hasGlobalPositions(const TableFile& measurements);

/// Gives a position to each measurement that has none, and `var_r` and `var_z` to all if the file has variances.
/// `geometry` may be null. Throws InputError if a position is needed and cannot be had.
void placeMeasurements(RawEvent& event, const Geometry* geometry);

} // namespace seedbed
