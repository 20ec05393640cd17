#pragma once

#include "compute/io/csv_reader.h"
#include "compute/study/study.h"

#include <array>
#include <set>

namespace seedbed {

constexpr std::array<std::string_view, 5> eventColumnNames{"event", "event_id", "event_nr", "event_number", "evt"};

/// The rows of a file of hits, with each role found and each column under its final name.
struct HitRows {
    CsvRows rows; ///< `hit_id` if there is one, `x`, `y`, `z`, and the others
    std::optional<Column> events;
    std::string format;
    bool exactPositions = false;
};

HitRows readHitRows(const CsvFile& file, const Study& study, const std::set<std::string>& asText);

} // namespace seedbed
