#pragma once

#include "compute/base/core/statistics.h"
#include "compute/base/settings/study.h"

namespace seedbed {

/// A setting that a tune varies. Its range runs from the place 0 to the place 1.
struct Dimension {
    std::string key;
    std::vector<Value> listed; ///< if there are such, it takes no other values, and `range` holds their positions
    Interval range;
    Interval limits;              ///< how far the range may be widened; a user's own stays as it is
    std::optional<double> origin; ///< if set, equal steps are equal ratios of the distance from here
    bool isWhole = false;
    std::string needs; ///< the key of a flag without which it does nothing

    /// A value that is no number, or is infinite, stands at an end.
    double placeOf(const Value& value) const;
    /// Within the limits, and short enough to type. It has the same bits on every machine.
    Value valueAt(double place) const;
    /// The width of one step from this value, or 0 for reals.
    double grainAt(const Value& value) const;
    bool allows(const Value& value) const;
};

/// Reads "LOW:HIGH", with ":log" after it for equal ratios, or "A,B,C". Without a text it chooses the range. Throws
/// InputError.
Dimension parseDimension(std::string_view key, std::string_view text, const Study& start);

/// A range that holds the start's value and may be widened: the setting's slider, or a factor either way for a cell of
/// a pass. Throws InputError if there is nothing to go by.
Dimension ownDimension(std::string_view key, const Study& start);

} // namespace seedbed
