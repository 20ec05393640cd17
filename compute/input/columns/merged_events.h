// A file without a column of events is taken as one event. These throw UnknownColumns if another column seems to tell
// several apart.
#pragma once

#include "compute/input/tables/table_file.h"

namespace seedbed {

/// By a name such as `evt_seq`, which also works for a side file.
void requireOneEventByNames(const Table& columns, const TableFile& file);

/// By the values of columns that have no role. Each event fills the whole detector, with particles of its own. `hits`
/// has `x`, `y`, `z` and any `particle_id`.
void requireOneEventByValues(const Table& columns, const Table& hits, const TableFile& file);

} // namespace seedbed
