#pragma once

#include "compute/input/columns/filled_role.h"

#include <map>

namespace seedbed {

/// Events of different runs may have the same number.
struct EventKey {
    std::uint64_t run = 0;
    std::uint64_t number = 0;

    auto operator<=>(const EventKey&) const = default;
};

/// Which event each row of a file is in.
struct EventColumns {
    Column numbers;
    std::optional<Column> runs;
};

using RowsByEvent = std::map<EventKey, std::vector<std::uint32_t>>;

std::optional<std::string> runColumnOf(const TableFile& file);

/// Nothing if the rows are one event. Without a column of events, each of several runs is one. Throws InputError if a
/// column that was not recognised seems to tell events apart.
std::optional<EventColumns> eventColumnsOf(const FilledRole& event, FileRows& rows, const TableFile& file,
                                           const Study& study);

RowsByEvent rowsByEvent(const EventColumns& events);

} // namespace seedbed
