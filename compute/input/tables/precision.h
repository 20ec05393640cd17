// How many digits a column of reals is kept with.
#pragma once

#include "compute/base/table/column.h"

namespace seedbed {

/// Whether floats would lose digits that matter: units of a large number, a value past their range, or a part of the
/// differences between nearby rows. Otherwise they lose only what is far below the values' spread, or nothing written.
bool needsDouble(std::span<const double> values);

/// Any column of numbers as Double, with NaN for missing values. A Real becomes the number that it prints as.
Column toDoubles(const Column& column);

/// Whether a real with a significand of so many bits holds a whole number of this size.
bool fitsSignificand(std::uint64_t magnitude, int bits);

} // namespace seedbed
