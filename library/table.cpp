// Tables on their way out of the library, and into it.
#include "library/inner.h"

#include <limits>

namespace seedbed::v1 {

struct InputTable::State {
    std::shared_ptr<const MemoryTable> table;
};

namespace {

const Column& columnOf(const Table& table, std::string_view name) {
    if (const Column* column = Access::stateOf(table).table.find(name))
        return *column;
    throw noSuch("column", name, table.columnNames());
}

InputError badColumn(const ColumnView& view, std::string_view cause, std::string_view remedy) {
    return {fmt::format("The column {} {}", excerpt(view.name), cause), remedy};
}

/// With NaN for a real that is missing, and 0 for any other.
template <class T>
std::vector<T> copiedValues(std::span<const T> values, const ColumnView& view) {
    if (!view.missing.empty() && view.missing.size() != values.size())
        throw badColumn(view, "does not say of each value whether it is missing", "Give a mark for each, or none");
    std::vector<T> copy(values.begin(), values.end());
    for (std::size_t row = 0; row < view.missing.size(); ++row)
        if (view.missing[row])
            copy[row] = std::numeric_limits<T>::quiet_NaN();
    return copy;
}

/// Flags or text, with the texts in the order that a dictionary has.
Column copiedCodes(const ColumnView& view) {
    const auto* given = std::get_if<std::span<const std::uint32_t>>(&view.values);
    if (!given)
        throw badColumn(view, "has flags or codes of another type", "Give them as std::uint32_t");
    std::vector<std::uint32_t> codes = copiedValues(*given, view);
    const std::vector<std::string> texts = view.texts.empty() ? std::vector<std::string>(1) : view.texts;
    const std::size_t count = view.kind == ColumnView::Kind::Flag ? 2 : texts.size();
    if (std::ranges::any_of(codes, [&](std::uint32_t code) { return code >= count; }))
        throw badColumn(view, "has a code that stands for nothing", fmt::format("Keep the codes below {}", count));
    if (view.kind == ColumnView::Kind::Flag)
        return Column::flags(std::move(codes));
    if (!std::ranges::all_of(texts, isUtf8))
        throw badColumn(view, "is not UTF-8", "Give its text as UTF-8");
    const Column sorted = Column::text(texts);
    for (std::size_t row = 0; row < codes.size(); ++row)
        if (view.missing.empty() || !view.missing[row])
            codes[row] = sorted.values<std::uint32_t>()[codes[row]];
    return Column::text(std::move(codes), sorted.dictionary());
}

EntryTable::Part copiedColumn(const ColumnView& view) {
    const auto copiedNumbers = [&](auto values) { return Column(copiedValues(values, view)); };
    EntryTable::Part part{view.name, view.kind == ColumnView::Kind::Number ? std::visit(copiedNumbers, view.values)
                                                                           : copiedCodes(view)};
    if (!isReal(part.values.type()) && std::ranges::any_of(view.missing, std::identity()))
        part.values = part.values.withMissing({view.missing.begin(), view.missing.end()});
    if (view.listLengths)
        part.lengths.emplace(view.listLengths->begin(), view.listLengths->end());
    return part;
}

} // namespace

InputTable::InputTable(std::string_view name, const std::vector<ColumnView>& columns)
    : m_state(std::make_shared<const State>(
          State{guarded([&] { return shareTable(name, {mapped(columns, copiedColumn)}); })})) {}

std::string InputTable::path() const {
    return m_state->table->source.path;
}

Table Access::tableOf(seedbed::Table table) {
    return Table(std::make_shared<const Table::State>(Table::State{std::move(table)}));
}

std::size_t Table::rowCount() const {
    return m_state->table.rowCount();
}

std::vector<std::string> Table::columnNames() const {
    return mapped(m_state->table.columns(), &seedbed::Table::Entry::name);
}

Table::Values Table::values(std::string_view column) const {
    return columnOf(*this, column).visit([](const auto& stored) { return Values(std::span(stored)); });
}

ColumnView Table::view(std::string_view column) const {
    const Column& stored = columnOf(*this, column);
    ColumnView view{.name = std::string(column), .values = values(column), .missing = stored.missingMarks()};
    if (stored.type() == ColumnType::Flag)
        view.kind = ColumnView::Kind::Flag;
    if (stored.type() == ColumnType::Text) {
        view.kind = ColumnView::Kind::Text;
        view.texts = *stored.dictionary();
    }
    return view;
}

std::vector<double> Table::numbers(std::string_view column) const {
    return columnOf(*this, column).numbers();
}

std::string Table::text(std::string_view column, std::size_t row) const {
    if (row >= rowCount())
        throw Error(Error::Kind::Input, fmt::format("There is no row {} among {}.", row, counted(rowCount(), "row")));
    return columnOf(*this, column).toText(row);
}

} // namespace seedbed::v1
