#include "compute/base/table/column.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace seedbed {
namespace {

template <class T>
std::vector<T> joinValues(std::span<const Column> parts, std::size_t size) {
    std::vector<T> joined;
    joined.reserve(size);
    for (const Column& part : parts)
        part.visit([&](const auto& values) { joined.insert(joined.end(), values.begin(), values.end()); });
    return joined;
}

std::vector<std::uint8_t> joinMissingMarks(std::span<const Column> parts) {
    std::vector<std::uint8_t> marks;
    if (std::ranges::all_of(parts, [](const Column& part) { return part.missingMarks().empty(); }))
        return marks;
    for (const Column& part : parts) {
        const std::size_t end = marks.size() + part.size();
        marks.insert(marks.end(), part.missingMarks().begin(), part.missingMarks().end());
        marks.resize(end);
    }
    return marks;
}

/// Recodes each part's texts for the union of the dictionaries.
Column joinTexts(std::span<const Column> parts) {
    Dictionary all;
    for (const Column& part : parts) {
        Dictionary united;
        std::ranges::set_union(all, *part.dictionary(), std::back_inserter(united));
        all = std::move(united);
    }
    std::vector<std::uint32_t> codes;
    for (const Column& part : parts) {
        std::vector<std::uint32_t> recoded;
        for (const std::string& text : *part.dictionary())
            recoded.push_back(std::ranges::lower_bound(all, text) - all.begin());
        for (const std::uint32_t code : part.values<std::uint32_t>())
            codes.push_back(recoded[code]);
    }
    return Column::text(std::move(codes), std::make_shared<const Dictionary>(std::move(all)));
}

bool isUnsigned(ColumnType type) {
    return type == ColumnType::UInt32 || type == ColumnType::UInt64;
}

} // namespace

std::string_view describe(ColumnType type) {
    if (isInteger(type))
        return "whole number";
    if (type == ColumnType::Flag)
        return "yes/no";
    return type == ColumnType::Text ? "text" : "real";
}

Column Column::flags(std::vector<std::uint32_t> values) {
    Column column(std::move(values));
    column.m_type = ColumnType::Flag;
    return column;
}

Column Column::text(std::vector<std::uint32_t> codes, std::shared_ptr<const Dictionary> dictionary) {
    Column column(std::move(codes));
    column.m_type = ColumnType::Text;
    column.m_dictionary = std::move(dictionary);
    return column;
}

Column Column::text(std::span<const std::string> values) {
    Dictionary dictionary(values.begin(), values.end());
    std::ranges::sort(dictionary);
    dictionary.erase(std::unique(dictionary.begin(), dictionary.end()), dictionary.end());
    std::vector<std::uint32_t> codes;
    codes.reserve(values.size());
    for (const std::string& value : values)
        codes.push_back(std::ranges::lower_bound(dictionary, value) - dictionary.begin());
    return text(std::move(codes), std::make_shared<const Dictionary>(std::move(dictionary)));
}

Column Column::narrowest(std::vector<std::uint64_t> values) {
    if (std::ranges::any_of(values, [](std::uint64_t value) { return value >> 32 != 0; }))
        return {std::move(values)};
    return std::vector<std::uint32_t>(values.begin(), values.end());
}

Column Column::withMissing(std::vector<std::uint8_t> marks) const {
    Column column = *this;
    column.m_missing = marks.empty() ? nullptr : std::make_shared<const std::vector<std::uint8_t>>(std::move(marks));
    return column;
}

Column Column::withLong(bool isLong) const {
    Column column = *this;
    column.m_isLong = isLong;
    return column;
}

std::size_t Column::size() const {
    return visit([](const auto& values) { return values.size(); });
}

std::span<const std::uint8_t> Column::missingMarks() const {
    return m_missing ? *m_missing : std::span<const std::uint8_t>();
}

bool Column::isMissing(std::size_t row) const {
    return std::isnan(number(row));
}

double Column::number(std::size_t row) const {
    if (m_missing && (*m_missing)[row])
        return std::numeric_limits<double>::quiet_NaN();
    return visit([&](const auto& values) { return static_cast<double>(values[row]); });
}

std::vector<double> Column::numbers() const {
    auto all = visit([](const auto& values) { return std::vector<double>(values.begin(), values.end()); });
    for (std::size_t row = 0; m_missing && row < all.size(); ++row)
        if ((*m_missing)[row])
            all[row] = std::numeric_limits<double>::quiet_NaN();
    return all;
}

std::uint64_t Column::integer(std::size_t row) const {
    return visit([&](const auto& values) { return static_cast<std::uint64_t>(values[row]); });
}

std::string Column::toText(std::size_t row) const {
    if (isMissing(row))
        return {};
    if (m_type == ColumnType::Text)
        return (*m_dictionary)[values<std::uint32_t>()[row]];
    std::array<char, 32> digits;
    char* end = visit([&](const auto& values) { return std::to_chars(digits.begin(), digits.end(), values[row]).ptr; });
    return {digits.data(), end};
}

template <class Pick>
Column Column::picked(const Pick& pick) const {
    Column column = m_missing ? withMissing(pick(*m_missing)) : *this;
    column.m_storage = visit([&](const auto& values) { return std::make_shared<const Storage>(pick(values)); });
    return column;
}

Column Column::gather(std::span<const std::uint32_t> rows) const {
    return picked([&]<class T>(const std::vector<T>& values) {
        std::vector<T> gathered(rows.size());
        std::ranges::transform(rows, gathered.begin(), [&](std::uint32_t row) { return values[row]; });
        return gathered;
    });
}

Column Column::slice(std::size_t first, std::size_t count) const {
    return picked([&]<class T>(const std::vector<T>& values) {
        return std::vector<T>(values.begin() + first, values.begin() + first + count);
    });
}

bool holdsAValue(const Column& reals) {
    return std::ranges::any_of(reals.values<float>(), [](float value) { return !std::isnan(value); });
}

bool holdsAFraction(const Column& column) {
    return isReal(column.type()) &&
           std::ranges::any_of(column.numbers(), [](double value) { return value > std::floor(value); });
}

Column concatenate(std::span<const Column> parts) {
    if (parts.size() <= 1)
        return parts.empty() ? Column() : parts.front();
    const Column* widest = &parts.front();
    std::size_t size = 0;
    bool oneDictionary = true;
    for (const Column& part : parts) {
        if (part.type() != widest->type() && !(isUnsigned(part.type()) && isUnsigned(widest->type())))
            throw std::logic_error("concatenating columns of different types");
        oneDictionary &= part.dictionary() == widest->dictionary() || *part.dictionary() == *widest->dictionary();
        widest = isWide(part.type()) ? &part : widest;
        size += part.size();
    }
    const Column joined = oneDictionary ? makeColumn(widest->type(), widest->dictionary(),
                                                     [&]<class T>(T) { return joinValues<T>(parts, size); })
                                        : joinTexts(parts);
    return joined.withMissing(joinMissingMarks(parts)).withLong(std::ranges::any_of(parts, &Column::isLong));
}

} // namespace seedbed
