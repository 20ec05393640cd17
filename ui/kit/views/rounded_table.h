#pragma once

#include "compute/base/table/table.h"

namespace seedbed::ui {

/// For reading: its reals have four significant digits.
Table withFewDigits(const Table& exact);

} // namespace seedbed::ui
