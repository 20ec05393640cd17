// The ways in which files say which particles made a hit. Each adds to the truth that the event already has.
#pragma once

#include "compute/input/events/raw_event.h"
#include "compute/input/tables/table_file.h"

namespace seedbed {

/// By the hits' own `particle_id`. Throws InputError if `truthFile` has given a hit other particles.
void linkByColumn(RawEvent& event, const std::string& truthFile);

/// By a truth file's `hit_id` and `particle_id`, with any `weight`. Throws InputError if the ids show that it is not of
/// these hits.
void linkByHitId(RawEvent& event, bool hasHitIds, const FileRows& truth, std::vector<std::string>& warnings);

/// By ACTS's map from measurements to simulated hits. A space point belongs to the particles that made all of its
/// measurements.
void linkByMeasurement(RawEvent& event, const FileRows& map, const FileRows& simHits);

/// By rows of a hit's `line`, rising, and a `particle_id`.
void linkByLine(RawEvent& event, const FileRows& contributions);

/// A measurement belongs to the nearest simulated hit on its module.
void linkByPosition(RawEvent& event, const FileRows& simHits);

} // namespace seedbed
