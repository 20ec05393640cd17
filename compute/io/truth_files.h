#pragma once

#include "compute/io/file_events.h"

namespace seedbed {

/// The rows of each value of a column of ids.
std::map<std::uint64_t, std::vector<std::uint32_t>> rowsById(const Column& ids);

/// Two rows that have the same id, if there are any.
std::optional<std::pair<std::uint32_t, std::uint32_t>> findRepeatedId(const Column& ids);

/// Gives the events their truth: from a `particle_id` column, a truth file, or ACTS's map from measurements to
/// simulated hits, and from the particles file. Without any of the first three they get none.
void attachTruth(FileEvents& read, const HitSource& source, const Study& study);

} // namespace seedbed
