#pragma once

#include "compute/analysis/sweep/sweep.h"

namespace seedbed {

/// The `sweep` table: a row for each point that was tried, in the plan's order.
Table sweepTable(const Sweep& sweep);
/// One row of the same form, for the settings that the points start from.
Table startTable(const Sweep& sweep);
/// The main columns for reading, as text, with rates in per cent.
Table briefSweepTable(const Sweep& sweep, std::span<const std::size_t> points);

/// "1.879", or a dash without targets.
std::string fakesPerTargetText(const Score& score);

} // namespace seedbed
