#include "compute/io/csv_column.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace seedbed {

CsvColumn::CsvColumn(ReadAs kind, char decimalMark, std::size_t expectedRows)
    : m_kind(kind == ReadAs::Label ? ReadAs::Whole : kind),
      m_holds(m_kind == ReadAs::Any ? ReadAs::Whole : m_kind),
      m_mayRoundFrom(kind == ReadAs::Any ? 0x1p24F : INFINITY),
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
    if (m_holds == ReadAs::Whole)
        becomeReal();
    takeReal(*real, field);
    return true;
}

void CsvColumn::becomeReal() {
    m_holds = ReadAs::Real;
    m_reals.reserve(m_wholes.capacity());
    const Column earlier = finishWholes();
    for (std::size_t row = 0; row < earlier.size(); ++row) {
        const auto value = static_cast<float>(earlier.number(row));
        if (std::abs(value) >= m_mayRoundFrom)
            takeReal(value, earlier.toText(row));
        else
            m_reals.push_back(value);
    }
}

void CsvColumn::takeReal(float value, std::string_view field) {
    m_reals.push_back(value);
    if (!(std::abs(value) >= m_mayRoundFrom))
        return;
    std::optional<WholeNumber> whole = parseDigits(field);
    if (!whole)
        whole = parseWholeReal(field, m_options.decimal_point);
    m_anyInexactWhole = m_anyInexactWhole || !whole || whole->magnitude >> 63 != 0;
    constexpr int floatBits = std::numeric_limits<float>::digits;
    if (whole && !m_firstRoundedRow && whole->magnitude >> std::countr_zero(whole->magnitude) >> floatBits != 0)
        m_firstRoundedRow = m_reals.size() - 1;
}

bool CsvColumn::holdsOnlyWholes() const {
    return !m_anyInexactWhole && std::ranges::none_of(m_reals, [](float value) { return value > std::floor(value); });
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
    return narrowestWholes(std::exchange(m_wholes, {}), m_anyNegative).withMissing(std::move(missing));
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
