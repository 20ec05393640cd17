#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace seedbed {

/// Real is a 32-bit float. Double is for values that need more digits, such as timestamps and exact sums.
enum class ColumnType { Int32, UInt32, Int64, UInt64, Real, Double, Flag, Text };

constexpr bool isInteger(ColumnType type) {
    return type <= ColumnType::UInt64;
}

constexpr bool isReal(ColumnType type) {
    return type == ColumnType::Real || type == ColumnType::Double;
}

constexpr bool isWide(ColumnType type) {
    return type == ColumnType::Int64 || type == ColumnType::UInt64 || type == ColumnType::Double;
}

/// "whole number", "real", "yes/no" or "text".
std::string_view describe(ColumnType type);

/// A text column's distinct values in rising order, so that its codes sort as its texts do.
using Dictionary = std::vector<std::string>;

/// An immutable run of values of one type. Copies share the values.
///
/// Flags (0 or 1) and text codes are stored as std::uint32_t. A value that does not apply is NaN in a real column;
/// in any other it is stored as 0 and marked missing.
class Column {
public:
    /// In the order of ColumnType.
    using Storage = std::variant<std::vector<std::int32_t>, std::vector<std::uint32_t>, std::vector<std::int64_t>,
                                 std::vector<std::uint64_t>, std::vector<float>, std::vector<double>>;

    Column() : Column(std::vector<std::uint32_t>()) {}
    template <class T>
    Column(std::vector<T> values)
        : m_storage(std::make_shared<const Storage>(std::move(values))),
          m_type(static_cast<ColumnType>(m_storage->index())) {}

    static Column flags(std::vector<std::uint32_t> values);
    static Column text(std::vector<std::uint32_t> codes, std::shared_ptr<const Dictionary> dictionary);
    static Column text(std::span<const std::string> values);
    /// Whole numbers in 32 bits if they all fit, else in 64.
    static Column narrowest(std::vector<std::uint64_t> values);

    /// The same values, with those rows missing whose mark is not 0. No marks means that none can be.
    Column withMissing(std::vector<std::uint8_t> marks) const;
    /// The same values, with Field::isLong.
    Column withLong(bool isLong) const;

    ColumnType type() const { return m_type; }
    std::size_t size() const;
    const std::shared_ptr<const Dictionary>& dictionary() const { return m_dictionary; }
    std::span<const std::uint8_t> missingMarks() const;
    bool isMissing(std::size_t row) const;
    bool isLong() const { return m_isLong; }

    template <class T>
    std::span<const T> values() const {
        return std::get<std::vector<T>>(*m_storage);
    }

    /// Calls `visitor` with the std::vector that holds the values.
    template <class Visitor>
    decltype(auto) visit(Visitor&& visitor) const {
        return std::visit(std::forward<Visitor>(visitor), *m_storage);
    }

    /// The value for a plot: rounded if it is a large id, and NaN if it is missing.
    double number(std::size_t row) const;
    /// The same for every row.
    std::vector<double> numbers() const;
    /// A whole number exactly, whatever its width. Negative ones wrap.
    std::uint64_t integer(std::size_t row) const;
    /// The shortest text that reads back as the value; empty if it is missing. Flags are 0 and 1.
    std::string toText(std::size_t row) const;

    Column gather(std::span<const std::uint32_t> rows) const;
    Column slice(std::size_t first, std::size_t count) const;

private:
    template <class Pick>
    Column picked(const Pick& pick) const;

    std::shared_ptr<const Storage> m_storage;
    ColumnType m_type;
    bool m_isLong = false;
    std::shared_ptr<const Dictionary> m_dictionary;
    std::shared_ptr<const std::vector<std::uint8_t>> m_missing;
};

/// A column of a type that is known only at run time. `make(T{})` gives its values, as a std::vector of the type T that
/// stores them. Only text needs the dictionary.
template <class Make>
Column makeColumn(ColumnType type, std::shared_ptr<const Dictionary> dictionary, const Make& make) {
    switch (type) {
    case ColumnType::Int32:
        return make(std::int32_t{});
    case ColumnType::UInt32:
        return make(std::uint32_t{});
    case ColumnType::Int64:
        return make(std::int64_t{});
    case ColumnType::UInt64:
        return make(std::uint64_t{});
    case ColumnType::Real:
        return make(float{});
    case ColumnType::Double:
        return make(double{});
    case ColumnType::Flag:
        return Column::flags(make(std::uint32_t{}));
    case ColumnType::Text:
        break;
    }
    return Column::text(make(std::uint32_t{}), std::move(dictionary));
}

/// Whether a Real column has any value but NaN.
bool holdsAValue(const Column& reals);
bool holdsAFraction(const Column& column);

/// Joins columns of one type. Unsigned columns may differ in width, and texts in their dictionaries.
Column concatenate(std::span<const Column> parts);

} // namespace seedbed
