#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/columns/event_columns.h"

#include <set>

namespace seedbed {

/// The rows of a file of hits, with each role found and each column under its final name.
struct HitRows {
    FileRows rows; ///< `hit_id` if there is one, `x`, `y`, `z`, and the others
    std::optional<EventColumns> events;
    std::string format;
    bool exactPositions = false;
};

/// Throws UnknownColumns if nothing gives a coordinate.
HitRows readHitRows(const TableFile& file, const Study& study, const std::set<std::string>& asText,
                    std::size_t mostRows = allRows);

} // namespace seedbed
