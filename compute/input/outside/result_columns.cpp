#include "compute/input/outside/result_columns.h"

#include "compute/input/tables/ids.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace {

using ColumnNames = std::vector<std::string_view>;

std::string oneOf(const TableHeader& header, const ColumnNames& names) {
    return firstColumnLike(header, names).value_or("");
}

/// Empty unless the table has them all.
std::vector<std::string> allOf(const TableHeader& header, const ColumnNames& names) {
    std::vector<std::string> found;
    for (const std::string_view name : names)
        found.push_back(oneOf(header, {name}));
    return std::ranges::any_of(found, &std::string::empty) ? std::vector<std::string>() : found;
}

/// hit_1, hit_2 and so on, or the same from 0.
std::vector<std::string> numberedHitColumns(const TableHeader& header) {
    std::vector<std::string> found;
    for (int number = 0;; ++number) {
        const std::string name = oneOf(header, {fmt::format("hit_{}", number), fmt::format("hit_id_{}", number)});
        if (!name.empty())
            found.push_back(name);
        else if (number > 0)
            return found.size() >= 3 ? found : std::vector<std::string>();
    }
}

bool findHitsOfRow(const TableHeader& header, ResultColumns& columns) {
    // The first two are ACTS's, whose seeds name measurements too.
    const std::string list = oneOf(header, {"hits_id", "measurements_id", "hit_ids", "measurement_ids"});
    if (!list.empty()) {
        columns.hits = {list};
        columns.hitsAreList = true;
        columns.ofMeasurements = withoutUnderscores(list) != "hitids";
        columns.positions = allOf(header, {"bx", "by", "bz", "mx", "my", "mz", "tx", "ty", "tz"});
        return true;
    }
    columns.hits = allOf(header, {"bottom", "middle", "top"});
    if (columns.hits.empty())
        columns.hits = numberedHitColumns(header);
    if (columns.hits.size() == 3)
        columns.likelyKind = ResultKind::Seeds;
    return !columns.hits.empty();
}

} // namespace

std::optional<ResultColumns> findResultColumns(const TableHeader& header) {
    ResultColumns columns{.event = oneOf(header, eventNames()), .group = oneOf(header, {"track_id", "track"})};
    const bool namesTracks = !columns.group.empty();
    if (!namesTracks)
        columns.group = oneOf(header, {"seed_id", "seed"});
    const bool hasRowForEach = findHitsOfRow(header, columns);
    if (!columns.group.empty())
        columns.likelyKind = namesTracks ? ResultKind::Tracks : ResultKind::Seeds;
    columns.weight = oneOf(header, {"weight", "quality"});
    if (hasRowForEach)
        return columns;
    const std::string hit = oneOf(header, {"hit_id", "measurement_id"});
    if (hit.empty() || columns.group.empty())
        return std::nullopt;
    columns.hits = {hit};
    columns.positions = allOf(header, {"x", "y", "z"});
    columns.ofMeasurements = withoutUnderscores(hit) != "hitid";
    columns.isSubmission = !allOf(header, {"event_id", "hit_id", "track_id"}).empty();
    return columns;
}

ResultColumns requireResultColumns(const TableFile& file) {
    if (std::optional<ResultColumns> columns = findResultColumns(file.header()))
        return *columns;
    if (!oneOf(file.header(), {"hit_id", "measurement_id"}).empty())
        throw file.lacks("track_id", "Name the column that says which track each hit is on track_id, or seed_id");
    if (file.has("found_in_pass"))
        throw file.lacks("hit_id", "Name the track_hits.csv of this result");
    throw file.lacks("of hit ids",
                     "Give track_id and hit_id for each hit, or hit_ids or bottom, middle and top for each track");
}

} // namespace seedbed
