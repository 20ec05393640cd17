#pragma once

#include "compute/base/settings/study.h"

namespace seedbed {

/// A row of `booklet.middle_ranges`, in mm.
struct MiddleRange {
    double zMin = -infinity;
    double zMax = infinity;
    double rMin = 0;
    double rMax = infinity;
};

/// By rising z. Throws SettingError, naming the row.
std::vector<MiddleRange> middleRangesOf(const Study& study);

/// A row without the cells that set no limit.
SettingRow toRow(const MiddleRange& range);

} // namespace seedbed
