#pragma once

#include "compute/input/events/file_events.h"

namespace seedbed {

/// Reads a source of any kind. The columns that `asText` lists, by their final names, are read as text.
FileEvents readSource(const HitSource& source, const Study& study, const std::set<std::string>& asText);

/// The same for a table of hits in CSV, Parquet or ROOT, with its side files.
FileEvents readTableEvents(const HitSource& source, const Study& study, const std::set<std::string>& asText);

/// One LHCb VELO event, in either JSON layout.
FileEvents readVeloEvent(const HitSource& source, const Study& study);

} // namespace seedbed
