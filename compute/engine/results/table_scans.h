// What plots need of a stored table, in one pass that holds little of it.
#pragma once

#include "compute/engine/run/stored_table.h"
#include "compute/stages/truth/curves.h"

#include <array>
#include <functional>
#include <map>

namespace seedbed {

/// Calls `use` with runs of rows that have these columns as doubles, on all cores but one call at a time, in any order.
/// Throws InputError if the table lacks one.
void scanNumbers(const StoredTable& table, const std::vector<std::string>& columns, const std::stop_token& stop,
                 const std::function<void(const Table&)>& use);

/// Of a stored `particles` table.
EfficiencyCurves efficiencyCurves(const StoredTable& particles, const TruthCuts& cuts, const std::stop_token& stop);

} // namespace seedbed
