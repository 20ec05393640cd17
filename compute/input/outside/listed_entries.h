#pragma once

#include "compute/input/tables/entry_table.h"

namespace seedbed {

/// An entry with a list of hit ids is one track, unless it has a list of track ids too and so is an event. This makes
/// one row of each such track, with its list as the text that a CSV file would have.
void makeRowsOfListedTracks(EntryTable& table);

} // namespace seedbed
