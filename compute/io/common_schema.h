// A column has one type in all events, whatever each file alone would suggest.
#pragma once

#include "compute/io/raw_event.h"

#include <set>

namespace seedbed {

/// The columns that some of these tables hold as text and others as numbers.
std::set<std::string> findPartlyTextColumns(std::span<const Table> tables);

/// Gives all events the same columns, types and dictionaries. No column may be partly text. Where an event lacks a
/// column its values are missing, with a warning; lacking one that places hits is an InputError.
void unifyColumns(std::vector<RawEvent>& events, std::vector<std::string>& warnings);

} // namespace seedbed
