#include "compute/input/tables/ids.h"

#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/number_text.h"
#include "compute/input/archives/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace seedbed {
namespace {

constexpr std::uint32_t negativeIdBase = 1'000'000'000, namedIdBase = 2'000'000'000;

double largestExactIn(ColumnType type) {
    return type == ColumnType::Real ? 0x1p24 : type == ColumnType::Double ? 0x1p53 : 0x1p64;
}

/// L2 comes before L10.
std::uint32_t idOfName(std::string_view label) {
    const std::size_t digits = std::min<std::size_t>(label.size() - (label.find_last_not_of("0123456789") + 1), 3);
    const std::uint64_t number = parseDigits(label.substr(label.size() - digits)).value_or(SignedInteger()).magnitude;
    const std::uint64_t hash = std::stoull(checksum(label.substr(0, label.size() - digits)).substr(0, 12), nullptr, 16);
    return namedIdBase + hash % 2'000'000 * 1000 + number;
}

Column idsOfNames(const Column& column, std::string_view name, FileRows& rows) {
    const Dictionary& labels = *column.dictionary();
    const auto codes = column.values<std::uint32_t>();
    for (std::size_t row = 0; row < column.missingMarks().size(); ++row)
        if (column.missingMarks()[row] != 0)
            throw InputError(rows.placeOf(row), fmt::format("{} is missing", name), "Give it in every row");
    if (codes.empty())
        return {};
    const auto isNumber = [](const std::string& label) { return parseDigits(label).has_value(); };
    if (!isNumber(labels[codes[0]]) && std::ranges::any_of(labels, isNumber))
        throw InputError(rows.placeOf(0),
                         fmt::format("{} is {} here, and a number in other rows", name, excerpt(labels[codes[0]])),
                         "Give numbers throughout, or names throughout");
    std::vector<std::uint32_t> ids(labels.size());
    std::map<std::uint32_t, std::string_view> labelsById;
    for (std::size_t code = 0; code < labels.size(); ++code) {
        ids[code] = idOfName(labels[code]);
        if (const auto [other, isNew] = labelsById.emplace(ids[code], labels[code]); !isNew)
            throw InputError({rows.file},
                             fmt::format("{} and {} in column {} would get the same id", excerpt(other->second),
                                         excerpt(labels[code]), name),
                             "Spell each in one way, or number them");
    }
    rows.warnings.push_back(fmt::format("Column {} holds names, and each gets an id: {} is {}. Those that differ only "
                                        "in a last number keep their order.",
                                        name, excerpt(labels.front()), ids.front()));
    return Column(std::move(ids)).gather(codes);
}

Column idsOfSigned(const Column& column, std::string_view name, FileRows& rows) {
    std::vector<std::uint32_t> ids(column.size());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        const double value = column.number(row), size = std::abs(value);
        if (value != std::floor(value) || size >= std::min<double>(largestExactIn(column.type()), negativeIdBase))
            throw InputError(rows.placeOf(row),
                             fmt::format("{} is {}", name, std::isnan(value) ? "missing" : excerpt(column.toText(row))),
                             "It must be a whole number in every row, and a small one if any is negative");
        ids[row] = static_cast<std::uint32_t>(size) + (value < 0 ? negativeIdBase : 0);
    }
    rows.warnings.push_back(
        fmt::format("Column {} has negative values, and −n gets the id {} + n, after the others. To "
                    "keep their order, add a number to it in input.columns.",
                    name, negativeIdBase));
    return ids;
}

} // namespace

const std::vector<std::string_view>& eventNames() {
    static const std::vector<std::string_view> names{"event",    "event_id",   "event_nr",    "event_number", "evt",
                                                     "event_no", "event_num",  "event_index", "event_idx",    "evt_id",
                                                     "evt_nr",   "evt_number", "evt_no",      "evt_num",      "ev_id",
                                                     "ievent",   "ievt"};
    return names;
}

std::string withoutUnderscores(std::string_view name) {
    std::string joinedUp(name);
    std::erase(joinedUp, '_');
    return joinedUp;
}

std::optional<std::string> firstColumnLike(const TableHeader& header, std::span<const std::string_view> names) {
    const std::vector<std::string> columns = mapped(header.names, withoutUnderscores);
    for (const std::string_view name : names) {
        if (std::ranges::find(header.names, name) != header.names.end())
            return std::string(name);
        if (const auto found = std::ranges::find(columns, withoutUnderscores(name)); found != columns.end())
            return header.names[found - columns.begin()];
    }
    return std::nullopt;
}

Column idsFromLabels(const Column& column, std::string_view name, FileRows& rows) {
    if (column.type() == ColumnType::Text)
        return idsOfNames(column, name, rows);
    const bool anyNegative = column.visit([]<class T>(const std::vector<T>& values) {
        return std::is_signed_v<T> && std::ranges::any_of(values, [](T value) { return value < T(); });
    });
    return anyNegative ? idsOfSigned(column, name, rows) : requireIds(column, name, rows);
}

Column requireIds(const Column& column, std::string_view name, const FileRows& rows) {
    if ((column.type() == ColumnType::UInt32 || column.type() == ColumnType::UInt64) && column.missingMarks().empty())
        return column;
    std::vector<std::uint64_t> ids(column.size());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        const double value = column.number(row);
        const bool inexact = value != std::floor(value) || value > largestExactIn(column.type());
        if (!(value >= 0) || inexact || column.type() == ColumnType::Text)
            throw InputError(rows.placeOf(row),
                             fmt::format("{} is {}", name, std::isnan(value) ? "missing" : excerpt(column.toText(row))),
                             "It must be a whole number from 0 in every row");
        ids[row] = column.integer(row);
    }
    return Column::narrowest(std::move(ids));
}

std::optional<std::pair<std::uint32_t, std::uint32_t>> findRepeatedId(const Column& ids) {
    if (ids.visit([](const auto& values) {
            return std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
        }))
        return std::nullopt;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted(ids.size());
    for (std::uint32_t row = 0; row < sorted.size(); ++row)
        sorted[row] = {ids.integer(row), row};
    std::ranges::sort(sorted);
    const auto repeat = std::ranges::adjacent_find(sorted, {}, [](const auto& entry) { return entry.first; });
    return repeat == sorted.end() ? std::nullopt : std::optional(std::pair(repeat->second, std::next(repeat)->second));
}

} // namespace seedbed
