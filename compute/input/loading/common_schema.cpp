#include "compute/input/loading/common_schema.h"

#include "compute/input/tables/precision.h"
#include "compute/input/tables/table_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace seedbed {
namespace {

void keepFirst(std::string& first, const std::string& later) {
    if (first.empty())
        first = later;
}

/// Each bit that is set in the magnitude of any of a column's whole numbers.
std::uint64_t magnitudeBits(const Column& column) {
    return column.visit([]<class T>(const std::vector<T>& values) {
        std::uint64_t bits = 0;
        if constexpr (std::is_integral_v<T>)
            for (const T value : values)
                bits |=
                    std::cmp_less(value, 0) ? -static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
        return bits;
    });
}

/// A double holds them all, unless their bits together span more than its significand.
bool anyPastDouble(const Column& column, std::uint64_t magnitudeBits) {
    constexpr int digits = std::numeric_limits<double>::digits;
    for (std::size_t row = 0; !fitsSignificand(magnitudeBits, digits) && row < column.size(); ++row)
        if (!fitsSignificand(column.number(row) < 0 ? -column.integer(row) : column.integer(row), digits))
            return true;
    return false;
}

/// An empty column reads as whole numbers, which says nothing about its type.
bool isBlank(const Column& column) {
    const std::span marks = column.missingMarks();
    return column.type() == ColumnType::UInt32 && marks.size() == column.size() &&
           std::ranges::all_of(marks, std::identity());
}

Column recoded(const Column& column, const std::shared_ptr<const Dictionary>& dictionary) {
    std::vector<std::uint32_t> codes(column.size());
    for (std::size_t row = 0; row < codes.size(); ++row)
        if (!column.isMissing(row))
            codes[row] = std::ranges::lower_bound(*dictionary, (*column.dictionary())[column.integer(row)]) -
                         dictionary->begin();
    return Column::text(std::move(codes), dictionary);
}

Column conformed(const Column& column, const Field& field) {
    if (field.type == ColumnType::Real)
        return toReals(column);
    if (field.type == ColumnType::Double)
        return toDoubles(column);
    Column result = column;
    if (field.type == ColumnType::Text)
        result = recoded(column, field.dictionary);
    else if (field.type != column.type()) // only a blank column becomes flags
        result = makeColumn(field.type, nullptr, [&]<class T>(T) {
            return column.visit([](const auto& values) { return std::vector<T>(values.begin(), values.end()); });
        });
    std::vector<std::uint8_t> marks(column.missingMarks().begin(), column.missingMarks().end());
    marks.resize(field.mayBeMissing ? column.size() : 0);
    return result.withMissing(std::move(marks)).withLong(field.isLong);
}

} // namespace

ColumnCensus::ColumnCensus(const Table& hits, const std::string& file)
    : m_fileWithHits(hits.rowCount() > 0 ? file : "") {
    for (const auto& [name, column] : hits.columns()) {
        const ColumnType type = column.type();
        const std::uint64_t bits = isInteger(type) ? magnitudeBits(column) : 0;
        Seen& seen = m_columns.emplace_back(Seen{.name = name, .file = file});
        if (!isBlank(column))
            seen.types.insert(type);
        seen.hasMissing = !column.missingMarks().empty();
        seen.unsignedBits = type == ColumnType::UInt32 || type == ColumnType::UInt64 ? bits : 0;
        seen.filePastSigned = seen.unsignedBits >> 63 != 0 ? file : "";
        seen.isLong = bits >> std::numeric_limits<float>::digits != 0;
        seen.filePastDouble = anyPastDouble(column, bits) ? file : "";
        if (column.dictionary())
            seen.texts.insert(column.dictionary()->begin(), column.dictionary()->end());
    }
}

void ColumnCensus::include(const ColumnCensus& later) {
    for (Seen& seen : m_columns)
        if (std::ranges::find(later.m_columns, seen.name, &Seen::name) == later.m_columns.end())
            keepFirst(seen.fileLacking, later.m_fileWithHits);
    for (const Seen& more : later.m_columns) {
        auto seen = std::ranges::find(m_columns, more.name, &Seen::name);
        if (seen == m_columns.end())
            seen = m_columns.insert(seen, {.name = more.name, .file = more.file, .fileLacking = m_fileWithHits});
        seen->types.insert(more.types.begin(), more.types.end());
        seen->texts.insert(more.texts.begin(), more.texts.end());
        seen->hasMissing |= more.hasMissing;
        seen->isLong |= more.isLong;
        seen->unsignedBits |= more.unsignedBits;
        keepFirst(seen->fileLacking, more.fileLacking);
        keepFirst(seen->filePastSigned, more.filePastSigned);
        keepFirst(seen->filePastDouble, more.filePastDouble);
    }
    keepFirst(m_fileWithHits, later.m_fileWithHits);
}

std::set<std::string> ColumnCensus::partlyText() const {
    std::set<std::string> names;
    for (const Seen& seen : m_columns)
        if (seen.types.contains(ColumnType::Text) && seen.types.size() > 1)
            names.insert(seen.name);
    return names;
}

Field ColumnCensus::Seen::commonField() const {
    using enum ColumnType;
    const bool mayBeMissing = hasMissing || !fileLacking.empty();
    if (types.contains(Text) && types.size() > 1)
        throw InputError({file}, fmt::format("column {} holds text in some files and numbers in others", name),
                         "Open these files apart");
    if (types.contains(Text))
        return {name, Text, mayBeMissing, std::make_shared<const Dictionary>(texts.begin(), texts.end())};
    if (std::ranges::any_of(types, isReal) && !filePastDouble.empty())
        throw InputError({filePastDouble},
                         fmt::format("column {} has reals in other files, and no real has all the digits of its whole "
                                     "numbers here",
                                     name),
                         "Write all its values as whole numbers, or open these files apart");
    if (std::ranges::any_of(types, isReal))
        return {name, types.contains(Double) || isLong ? Double : Real};
    if (types == std::set{Flag})
        return {name, Flag, mayBeMissing};
    if (!types.contains(Int32) && !types.contains(Int64))
        return {name, types.contains(UInt64) ? UInt64 : UInt32, mayBeMissing, nullptr, isLong};
    if (!filePastSigned.empty())
        throw InputError({filePastSigned},
                         fmt::format("column {} is past 2^63 here, and negative in another file", name),
                         "Write its values all signed or all unsigned");
    return {name, types.contains(Int64) || unsignedBits >> 31 != 0 ? Int64 : Int32, mayBeMissing, nullptr, isLong};
}

Schema ColumnCensus::commonSchema(std::vector<std::string>& warnings) const {
    Schema schema;
    for (const Seen& seen : m_columns) {
        const bool placesHits = seen.name == "volume_id" || seen.name == "layer_id" || seen.name == "module_id";
        if (!seen.fileLacking.empty() && placesHits)
            throw InputError({seen.fileLacking}, fmt::format("has no column {}, unlike {}", seen.name, seen.file),
                             "Add it, or open these files apart");
        if (!seen.fileLacking.empty())
            warnings.push_back(
                fmt::format("{} has no column {}, so its values there are missing.", seen.fileLacking, seen.name));
        schema.push_back(seen.commonField());
    }
    return schema;
}

Table conformed(const Table& hits, const Schema& schema) {
    const auto absent = [count = hits.rowCount()] {
        return Column(std::vector<std::uint32_t>(count)).withMissing(std::vector<std::uint8_t>(count, 1));
    };
    Table table;
    for (const Field& field : schema)
        table.set(field.name, conformed(hits.find(field.name) ? hits[field.name] : absent(), field));
    return table;
}

Table withOwnDictionaries(const Table& hits) {
    Table table = hits;
    for (const auto& [name, column] : hits.columns()) {
        if (column.type() != ColumnType::Text)
            continue;
        std::set<std::string> used;
        for (std::size_t row = 0; row < column.size(); ++row)
            if (!column.isMissing(row))
                used.insert(column.toText(row));
        table.set(name, conformed(column, {name, ColumnType::Text, !column.missingMarks().empty(),
                                           std::make_shared<const Dictionary>(used.begin(), used.end())}));
    }
    return table;
}

} // namespace seedbed
