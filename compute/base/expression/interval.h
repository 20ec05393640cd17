#pragma once

#include "compute/base/table/column.h"

namespace seedbed::expression {

__extension__ using Int128 = __int128;

/// Bounds on a whole number. They decide its type, and which operations on it need no check for overflow.
struct Interval {
    Int128 low = 0;
    Int128 high = 0;

    /// All that a whole or yes/no column can hold.
    static Interval of(ColumnType type);

    bool isSigned() const { return low < 0; }
    bool holds(Interval other) const { return low <= other.low && other.high <= high; }
    /// The part that fits in 64 bits: signed ones if it may be negative, else unsigned.
    Interval fitted() const;
    ColumnType narrowestType() const;
};

Interval operator+(Interval a, Interval b);
Interval operator-(Interval a, Interval b);
Interval operator*(Interval a, Interval b);
/// Rounded down, and leaving out a divisor of 0.
Interval operator/(Interval a, Interval b);
/// With the divisor's sign.
Interval operator%(Interval a, Interval b);

} // namespace seedbed::expression
