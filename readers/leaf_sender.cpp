#include "readers/senders.h"

#include <algorithm>

namespace seedbed::readers {
namespace {

void addNumber(ColumnWriter& column, ValueType type, Number number) {
    switch (type) {
    case ValueType::Int32:
        return column.add(static_cast<std::int32_t>(number));
    case ValueType::Int64:
        return column.add(static_cast<std::int64_t>(number));
    case ValueType::UInt64:
        return column.add(static_cast<std::uint64_t>(number));
    case ValueType::Float:
        return column.add(static_cast<float>(number));
    case ValueType::Double:
        return column.add(static_cast<double>(number));
    default:
        return column.add(static_cast<std::uint32_t>(number));
    }
}

} // namespace

void sendLeaves(Entries& entries, const Request& request, TableWriter& table) {
    std::vector<std::pair<const Leaf*, ColumnWriter*>> columns;
    for (const Leaf& leaf : entries.leaves()) {
        if (leaf.depth > 1)
            table.leaveOut(leaf.name);
        else
            columns.emplace_back(&leaf, &table.addColumn(leaf.name, leaf.type, leaf.depth == 1));
    }
    for (const std::string& name : entries.leftOut())
        table.leaveOut(name);
    Values values;
    for (std::uint64_t entry = 0; entry < std::min(entries.count(), request.mostEntries); ++entry) {
        for (const auto& [leaf, column] : columns) {
            entries.read(*leaf, entry, values);
            if (leaf->depth == 1)
                column->addLength(values.numbers.size() + values.texts.size());
            for (const Number number : values.numbers)
                addNumber(*column, leaf->type, number);
            for (const std::string& text : values.texts)
                column->add(text);
        }
    }
}

} // namespace seedbed::readers
