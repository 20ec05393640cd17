#include "compute/input/tables/table_file.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/input/archives/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace seedbed {
namespace {

std::string nameFromTitle(std::string_view title) {
    std::string name;
    bool betweenWords = false;
    std::string lower = lowerCase(title);
    for (std::size_t place = 0; (place = lower.find("\u00a0", place)) != std::string::npos;)
        lower.replace(place, 2, " ");
    for (const unsigned char letter : lower) {
        const bool inWord =
            (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' || letter >= 0x80;
        if (inWord)
            name.append(betweenWords && !name.empty() ? "_" : "").push_back(static_cast<char>(letter));
        betweenWords = !inWord;
    }
    return name;
}

} // namespace

FileRows FileRows::gather(std::span<const std::uint32_t> rows) const {
    return {file, table.gather(rows), mapped(rows, [&](std::uint32_t row) { return lines[row]; })};
}

bool TableHeader::isUntitled() const {
    return std::ranges::all_of(titles, &std::string::empty);
}

TableHeader headerWith(std::vector<std::string> titles, const Place& place) {
    if (titles.size() > mostFileColumns)
        throw InputError(place, fmt::format("there are more columns than the limit of {}", withCommas(mostFileColumns)),
                         "Remove those that you do not need");
    TableHeader header{.titles = std::move(titles), .line = place.line};
    std::set<std::string> seen;
    for (const std::string& title : header.titles) {
        if (!isUtf8(title))
            throw InputError(place, fmt::format("the name {} is not UTF-8", excerpt(title)), "Save the file as UTF-8");
        std::string name = nameFromTitle(title);
        const bool isIndex = name.empty() && header.names.empty() && !header.isUntitled();
        if (isIndex || name == "unnamed_0" || name == "__index_level_0__")
            name.clear();
        else if (name.empty())
            name = fmt::format("column_{}", header.names.size() + 1);
        if (!name.empty() && !seen.insert(name).second)
            throw InputError(place, fmt::format("two columns are named {}", excerpt(name)), "Rename or remove one");
        header.names.push_back(std::move(name));
    }
    return header;
}

bool TableFile::has(std::string_view name) const {
    return std::ranges::find(header().names, name) != header().names.end();
}

InputError TableFile::lacks(std::string_view what, std::string_view remedy) const {
    if (header().isUntitled())
        return {headerPlace(), fmt::format("no line names the columns, so there is no column {}", what), remedy};
    constexpr std::size_t mostListed = 24;
    std::vector<std::string> names;
    for (const std::string& name : header().names)
        if (!name.empty() && names.size() <= mostListed)
            names.push_back(names.size() < mostListed ? excerpt(name) : "…");
    return {headerPlace(), fmt::format("there is no column {} among {}", what, joined(names)), remedy};
}

Column toReals(const Column& column) {
    if (column.type() == ColumnType::Real)
        return column;
    std::vector<float> reals =
        column.visit([](const auto& values) { return std::vector<float>(values.begin(), values.end()); });
    for (std::size_t row = 0; row < column.missingMarks().size(); ++row)
        if (column.missingMarks()[row])
            reals[row] = std::numeric_limits<float>::quiet_NaN();
    return reals;
}

std::vector<float> realsOf(const Table& table, std::string_view name) {
    const Column* column = table.find(name);
    if (!column || column->type() == ColumnType::Text)
        return std::vector(table.rowCount(), std::numeric_limits<float>::quiet_NaN());
    const Column reals = toReals(*column);
    return {reals.values<float>().begin(), reals.values<float>().end()};
}

Column narrowestIntegers(std::vector<std::uint64_t> values, bool anyNegative) {
    if (!anyNegative)
        return Column::narrowest(std::move(values));
    if (std::ranges::all_of(values, [](std::int64_t value) { return std::in_range<std::int32_t>(value); }))
        return std::vector<std::int32_t>(values.begin(), values.end());
    return std::vector<std::int64_t>(values.begin(), values.end());
}

} // namespace seedbed
