#pragma once

#include "compute/base/core/number_text.h"

#include <fmt/core.h>

namespace seedbed {

/// Rounded to so many significant digits. It goes through the text, so the result prints as short as that.
inline double withDigits(int digits, double value) {
    return parseDouble(fmt::format("{:.{}g}", value, digits), '.').value_or(value);
}

} // namespace seedbed
