#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed {

/// A sweep's points and their results are all held in memory.
constexpr std::size_t mostSweepPoints = 100'000;

/// The values from one end to the other, of a setting that takes a number or a list of numbers.
struct ValueSpan {
    Value from;
    Value to;
    bool logarithmic = false;

    /// The value a `share` of the way along, with reals rounded to so many significant digits.
    Value at(double share, int digits) const;
};

/// A setting that is varied, and over what.
struct SweepAxis {
    std::string key;
    std::vector<Value> values; ///< each once; none for a span without a count
    std::optional<ValueSpan> span;
};

bool canBeSwept(const SettingInfo& setting);

/// Reads "A,B,C", or "FROM:TO:COUNT" with ":log" after it for equal ratios. A list stands in brackets, as in
/// "[0,0,0]:[1,1,0]:5". Only random sampling can do without the count. Throws InputError.
SweepAxis parseAxis(std::string_view key, std::string_view text);

} // namespace seedbed
