#pragma once

#include "compute/io/file_events.h"

namespace seedbed {

/// Reads a source of any kind. The columns that `asText` lists, by their final names, are read as text.
FileEvents readSource(const HitSource& source, const Study& study, const std::set<std::string>& asText);

} // namespace seedbed
