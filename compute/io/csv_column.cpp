#include "compute/io/csv_column.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace seedbed {

CsvColumn::CsvColumn(ReadAs kind, char decimalMark, std::size_t expectedRows)
    : m_kind(kind),
      m_holds(kind == ReadAs::Any ? ReadAs::Whole : kind),
      m_options(fast_float::chars_format::general, decimalMark) {
    if (m_holds == ReadAs::Real)
        m_reals.reserve(expectedRows);
    else if (m_holds != ReadAs::Skip)
        m_wholes.reserve(expectedRows);
}

bool CsvColumn::take(std::string_view field) {
    if (m_holds == ReadAs::Skip)
        return true;
    if (m_holds == ReadAs::Text && !field.empty())
        return takeText(field);
    if (meansMissing(field)) {
        takeMissing();
        return true;
    }
    if (m_holds == ReadAs::Whole) {
        std::optional<WholeNumber> number = parseDigits(field);
        if (!number && m_kind == ReadAs::Whole)
            number = parseWholeReal(field, m_options.decimal_point);
        if (number || m_kind == ReadAs::Whole)
            return number && takeWhole(*number);
    }
    const std::optional<float> real = parseReal(field, m_options.decimal_point);
    if (!real)
        return false;
    if (std::exchange(m_holds, ReadAs::Real) == ReadAs::Whole) {
        m_reals.reserve(m_wholes.capacity());
        const Column earlier = toReals(finishWholes());
        std::ranges::copy(earlier.values<float>(), std::back_inserter(m_reals));
    }
    m_reals.push_back(*real);
    return true;
}

void CsvColumn::takeMissing() {
    if (m_holds == ReadAs::Real) {
        m_reals.push_back(std::numeric_limits<float>::quiet_NaN());
    } else {
        m_missingRows.push_back(m_wholes.size());
        m_wholes.push_back(0);
    }
}

bool CsvColumn::takeWhole(WholeNumber number) {
    m_anyNegative = m_anyNegative || (number.negative && number.magnitude != 0);
    m_anyPastSigned = m_anyPastSigned || (!number.negative && number.magnitude >> 63 != 0);
    m_wholes.push_back(number.negative ? -number.magnitude : number.magnitude);
    return !(m_anyNegative && m_anyPastSigned);
}

bool CsvColumn::takeText(std::string_view field) {
    const auto [entry, isNew] = m_codes.try_emplace(std::string(field), m_codes.size());
    m_wholes.push_back(entry->second);
    return !isNew || isUtf8(field);
}

Column CsvColumn::finish() {
    if (m_holds == ReadAs::Real)
        return {std::move(m_reals)};
    return m_holds == ReadAs::Text ? finishText() : finishWholes();
}

std::vector<std::uint8_t> CsvColumn::missingMarks() const {
    std::vector<std::uint8_t> marks(m_missingRows.empty() ? 0 : m_wholes.size());
    for (const std::uint32_t row : m_missingRows)
        marks[row] = 1;
    return marks;
}

Column CsvColumn::finishWholes() {
    std::vector<std::uint8_t> missing = missingMarks();
    std::vector<std::uint64_t> values = std::exchange(m_wholes, {});
    Column column;
    if (!m_anyNegative)
        column = Column::narrowest(std::move(values));
    else if (std::ranges::all_of(values, [](std::int64_t value) { return std::in_range<std::int32_t>(value); }))
        column = std::vector<std::int32_t>(values.begin(), values.end());
    else
        column = std::vector<std::int64_t>(values.begin(), values.end());
    return column.withMissing(std::move(missing));
}

Column CsvColumn::finishText() {
    std::vector<std::string> texts(m_codes.size());
    for (const auto& [text, code] : m_codes)
        texts[code] = text;
    const Column distinct = Column::text(texts);
    std::vector<std::uint32_t> codes(m_wholes.size());
    std::vector<std::uint8_t> missing = missingMarks();
    for (std::size_t row = 0; row < codes.size(); ++row)
        codes[row] = !missing.empty() && missing[row] ? 0 : distinct.values<std::uint32_t>()[m_wholes[row]];
    return Column::text(std::move(codes), distinct.dictionary()).withMissing(std::move(missing));
}

} // namespace seedbed
