#include "compute/io/common_schema.h"

#include "compute/core/parallel.h"
#include "compute/io/csv_reader.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

ColumnType commonWholeType(const std::string& name, const std::vector<RawEvent>& events,
                           const std::set<ColumnType>& types) {
    using enum ColumnType;
    if (!types.contains(Int32) && !types.contains(Int64))
        return types.contains(UInt64) ? UInt64 : UInt32;
    std::uint64_t bits = 0;
    for (const RawEvent& event : events) {
        const Column* column = event.hits.find(name);
        for (std::size_t row = 0;
             column && (column->type() == UInt32 || column->type() == UInt64) && row < column->size(); ++row) {
            bits |= column->whole(row);
            if (bits >> 63 != 0)
                throw InputError(event.placeOf(row),
                                 fmt::format("column {} is past 2^63 here, and negative in another file", name),
                                 "Write its values all signed or all unsigned");
        }
    }
    return types.contains(Int64) || bits >> 31 != 0 ? Int64 : Int32;
}

Field commonField(const std::string& name, const std::vector<RawEvent>& events) {
    Field field{.name = name};
    std::set<ColumnType> types;
    std::set<const Dictionary*> dictionaries;
    for (const RawEvent& event : events) {
        const Column* column = event.hits.find(name);
        field.mayBeMissing =
            field.mayBeMissing || (column ? !column->missingMarks().empty() : event.hits.rowCount() > 0);
        if (column)
            types.insert(column->type());
        if (column && column->dictionary())
            dictionaries.insert(column->dictionary().get());
    }
    if (types.contains(ColumnType::Text)) {
        std::vector<std::string> texts;
        for (const Dictionary* dictionary : dictionaries)
            texts.insert(texts.end(), dictionary->begin(), dictionary->end());
        return {name, ColumnType::Text, field.mayBeMissing, Column::text(texts).dictionary()};
    }
    if (types.contains(ColumnType::Real))
        return {name, ColumnType::Real};
    field.type = commonWholeType(name, events, types);
    return field;
}

Column recoded(const Column& column, const std::shared_ptr<const Dictionary>& dictionary) {
    std::vector<std::uint32_t> codes(column.size());
    for (std::size_t row = 0; row < codes.size(); ++row)
        if (!column.isMissing(row))
            codes[row] =
                std::ranges::lower_bound(*dictionary, (*column.dictionary())[column.whole(row)]) - dictionary->begin();
    return Column::text(std::move(codes), dictionary);
}

template <class T>
Column storedAs(const Column& column) {
    return column.visit([](const auto& values) { return Column(std::vector<T>(values.begin(), values.end())); });
}

Column conformed(const Column& column, const Field& field) {
    if (field.type == ColumnType::Real)
        return toReals(column);
    Column result = column;
    if (field.type == ColumnType::Text)
        result = recoded(column, field.dictionary);
    else if (field.type != column.type() && field.type == ColumnType::UInt64)
        result = storedAs<std::uint64_t>(column);
    else if (field.type != column.type())
        result = field.type == ColumnType::Int64 ? storedAs<std::int64_t>(column) : storedAs<std::int32_t>(column);
    std::vector<std::uint8_t> marks(column.missingMarks().begin(), column.missingMarks().end());
    marks.resize(field.mayBeMissing ? column.size() : 0);
    return result.withMissing(std::move(marks));
}

/// Each name in order of its first appearance.
std::vector<std::string> allColumnNames(const std::vector<RawEvent>& events, std::vector<std::string>& warnings) {
    std::vector<std::string> names;
    for (const RawEvent& event : events) {
        for (const auto& [name, column] : event.hits.columns()) {
            if (std::ranges::find(names, name) != names.end())
                continue;
            names.push_back(name);
            const auto lacking = std::ranges::find_if(events, [&, &wanted = name](const RawEvent& other) {
                return other.hits.rowCount() > 0 && !other.hits.find(wanted);
            });
            if (lacking == events.end())
                continue;
            if (name == "volume_id" || name == "layer_id" || name == "module_id")
                throw InputError({lacking->file}, fmt::format("has no column {}, unlike {}", name, event.file),
                                 "Add it, or open these files apart");
            warnings.push_back(
                fmt::format("{} has no column {}, so its values there are missing.", lacking->file, name));
        }
    }
    return names;
}

} // namespace

std::set<std::string> findPartlyTextColumns(std::span<const Table> tables) {
    std::set<std::string> texts, numbers, both;
    for (const Table& table : tables)
        for (const auto& [name, column] : table.columns())
            (column.type() == ColumnType::Text ? texts : numbers).insert(name);
    std::ranges::set_intersection(texts, numbers, std::inserter(both, both.end()));
    return both;
}

void unifyColumns(std::vector<RawEvent>& events, std::vector<std::string>& warnings) {
    Schema schema;
    for (const std::string& name : allColumnNames(events, warnings))
        schema.push_back(commonField(name, events));
    parallelFor(events.size(), [&](std::size_t i) {
        const Table& hits = events[i].hits;
        const auto absent = [count = hits.rowCount()] {
            return Column(std::vector<std::uint32_t>(count)).withMissing(std::vector<std::uint8_t>(count, 1));
        };
        Table table;
        for (const Field& field : schema)
            table.set(field.name, conformed(hits.find(field.name) ? hits[field.name] : absent(), field));
        events[i].hits = std::move(table);
    });
}

} // namespace seedbed
