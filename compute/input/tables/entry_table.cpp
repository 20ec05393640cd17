#include "compute/input/tables/entry_table.h"

#include "compute/base/core/text.h"
#include "compute/input/archives/size_limits.h"
#include "compute/input/archives/text_file.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace seedbed {
namespace {

using EntryPart = EntryTable::Part;

std::string plainNameOf(const EntryPart& column) {
    return headerWith({column.name}, {}).names.front();
}

/// A record gives "hits.x", "hits.y" and so on. Where it is the only one, and no list is outside it, its name says
/// nothing.
void dropCommonStem(std::vector<EntryPart>& columns) {
    const auto needsStem = [](const EntryPart& column) {
        return column.lengths || column.name.find('.') != std::string::npos;
    };
    const auto first = std::ranges::find_if(columns, needsStem);
    const std::string stem = first == columns.end() ? "" : first->name.substr(0, first->name.find('.') + 1);
    const auto allowsIt = [&](const EntryPart& column) {
        return needsStem(column) ? column.name.starts_with(stem)
                                 : std::ranges::find(columns, stem + column.name, &EntryPart::name) == columns.end();
    };
    if (stem.empty() || !std::ranges::all_of(columns, allowsIt))
        return;
    for (EntryPart& column : columns)
        column.name.erase(0, needsStem(column) ? stem.size() : 0);
}

bool mentionsColumn(const std::string& text, const EntryPart& column) {
    std::string words = ' ' + lowerCase(text) + ' ';
    std::ranges::replace_if(words, [](unsigned char letter) { return !std::isalnum(letter) && letter != '_'; }, ' ');
    return text == column.name || words.find(' ' + plainNameOf(column) + ' ') != std::string::npos;
}

/// How likely the column is to have a value for each row that is wanted, which in a side file is each particle.
int leadingRank(const EntryPart& column, const ColumnHints& hints) {
    const std::string name = plainNameOf(column);
    const auto has = [&](const char* part) { return ('_' + name + '_').find(part) != std::string::npos; };
    if (!hints.x.empty() && mentionsColumn(hints.x, column))
        return column.lengths ? 6 : 5;
    if (name == "x")
        return 4;
    if (has("x_") && (has("hit") || has("_sp_") || has("global") || has("_mm_")))
        return 3;
    if (name == "tx" || name == "px")
        return 2;
    return column.lengths ? 1 : 0;
}

const EntryPart& leadingColumn(const std::vector<EntryPart>& columns, const ColumnHints& hints) {
    return *std::ranges::max_element(columns, {}, [&](const EntryPart& column) {
        return std::pair(leadingRank(column, hints), std::ranges::count(columns, column.lengths, &EntryPart::lengths));
    });
}

bool isEventColumn(const EntryPart& column) {
    return firstColumnLike(headerWith({column.name}, {}), eventNames()).has_value();
}

void warnOfLeftOut(const std::vector<std::string>& names, std::string_view reason, const Place& place,
                   std::vector<std::string>& warnings) {
    if (!names.empty())
        warnings.push_back(fmt::format("{}: left out {} {}, such as {}.", place.file, counted(names.size(), "column"),
                                       reason, excerpt(names.front())));
}

} // namespace

FlatTable flattenEntries(EntryTable table, const ColumnHints& hints, const Place& place,
                         std::vector<std::string>& warnings) {
    if (table.columns.empty())
        throw InputError(place, "has no column of numbers or text", "Open the file or tree that has the hits");
    dropCommonStem(table.columns);
    const EntryPart& leader = leadingColumn(table.columns, hints);
    requireFileSize(leader.values.size() * table.columns.size() * sizeof(float), place);
    std::vector<std::uint32_t> entries, empties; // of the rows, and of none
    for (std::uint32_t entry = 0; leader.lengths && entry < leader.lengths->size(); ++entry) {
        entries.insert(entries.end(), (*leader.lengths)[entry], entry);
        if ((*leader.lengths)[entry] == 0)
            empties.push_back(entry);
    }

    FlatTable flat;
    std::vector<std::string> unmatched;
    bool hasEvents = hints.namesEvent;
    for (const EntryPart& column : table.columns) {
        if (column.lengths && column.lengths != leader.lengths) {
            unmatched.push_back(column.name);
            continue;
        }
        flat.rows.set(column.name, column.lengths == leader.lengths ? column.values : column.values.gather(entries));
        if (!column.lengths && !empties.empty())
            flat.emptyEntries.set(column.name, column.values.gather(empties));
        hasEvents = hasEvents || isEventColumn(column);
    }
    if (leader.lengths && (leader.entryCount() > 1 || hints.firstEntry) && !hasEvents) {
        std::vector<std::uint64_t> numbers(leader.entryCount());
        std::iota(numbers.begin(), numbers.end(), hints.firstEntry.value_or(0));
        const Column events = Column::narrowest(std::move(numbers));
        flat.rows.set("event", events.gather(entries));
        flat.emptyEntries.set("event", events.gather(empties));
        flat.eventsAreEntries = true;
        warnings.push_back(
            fmt::format("{} has no column of events, so each of its entries is taken for one. If that is "
                        "wrong, set input.columns.event.",
                        place.file));
    }
    warnOfLeftOut(unmatched, fmt::format("of lists that do not match {}", excerpt(leader.name)), place, warnings);
    warnOfLeftOut(table.leftOut, "of neither numbers nor text", place, warnings);
    return flat;
}

} // namespace seedbed
