// Recognises a table of seeds or tracks by the names of its columns.
#pragma once

#include "compute/input/tables/table_file.h"

namespace seedbed {

enum class ResultKind { Seeds, Tracks };

/// Each is the name of a column, and empty if the table has none.
struct ResultColumns {
    std::string event;
    std::string group;                  ///< the id of the track or seed
    std::vector<std::string> hits;      ///< one column, or one for each hit of a row
    std::vector<std::string> positions; ///< x, y and z of each hit of a row
    std::string weight;
    bool hitsAreList = false;    ///< as in "[3,17,42,]"
    bool ofMeasurements = false; ///< the ids are ACTS's measurement ids
    bool isSubmission = false;   ///< TrackML's
    ResultKind likelyKind = ResultKind::Tracks;

    bool hasRowForEachHit() const { return hits.size() == 1 && !hitsAreList; }
};

/// Nothing if the table lists no hits of seeds or tracks.
std::optional<ResultColumns> findResultColumns(const TableHeader& header);

/// The same, but it throws an InputError that says which columns would do.
ResultColumns requireResultColumns(const TableFile& file);

} // namespace seedbed
