#pragma once

#include "compute/base/table/table.h"

namespace seedbed {

/// Whether a column's values show that it numbers events, where its name does not. `hits` has `x`, `y`, `z` and any
/// `particle_id`. Each event fills the whole detector, with particles of its own.
bool seemsToNumberEvents(const std::string& name, const Column& column, const Table& hits);

} // namespace seedbed
