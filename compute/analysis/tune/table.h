#pragma once

#include "compute/analysis/tune/tune.h"

namespace seedbed {

/// The trials as the points of a sweep. The best are those on the front: of the objective against the first
/// requirement, among the trials that meet the others, or without requirements of efficiency against fakes.
Sweep asSweep(const Tune& tune);

/// A row for each trial: its number from 1, its standing, and the columns of a sweep.
Table trialsTable(const Tune& tune);
/// The best points of asSweep(), by the objective.
std::vector<std::size_t> frontInOrder(const Tune& tune, const Sweep& sweep);
/// For reading: these trials' numbers, objectives and main figures.
Table briefTrialsTable(const Tune& tune, const Sweep& sweep, std::span<const std::size_t> trials);
/// For reading: each setting that the winner changed, and what setting it back would do. The largest effect is first.
Table influenceTable(const Tune& tune);

/// So many digits or a whole count, and a dash for no value.
std::string figureText(double value, int digits = 5);

} // namespace seedbed
