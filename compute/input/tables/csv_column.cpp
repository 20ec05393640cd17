#include "compute/input/tables/csv_column.h"

#include "compute/input/tables/precision.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace seedbed {

CsvColumn::CsvColumn(ReadAs kind, char decimalMark, std::size_t expectedRows)
    : m_kind(kind == ReadAs::Label ? ReadAs::Integer : kind),
      m_holds(holdsAtFirst(kind)),
      m_options(fast_float::chars_format::general, decimalMark) {
    if (m_holds == Holds::Floats)
        m_floats.reserve(expectedRows);
    else if (m_holds != Holds::Nothing)
        m_integers.reserve(expectedRows);
}

CsvColumn::Holds CsvColumn::holdsAtFirst(ReadAs kind) {
    if (kind == ReadAs::Real)
        return Holds::Floats;
    if (kind == ReadAs::Text)
        return Holds::Text;
    return kind == ReadAs::Skip ? Holds::Nothing : Holds::Integers;
}

bool CsvColumn::take(std::string_view field) {
    if (m_holds == Holds::Nothing)
        return true;
    if (m_holds == Holds::Text && !field.empty())
        return takeText(field);
    if (meansMissing(field)) {
        takeMissing();
        return true;
    }
    if (m_holds == Holds::Integers) {
        std::optional<SignedInteger> number = parseDigits(field);
        if (!number && m_kind == ReadAs::Integer)
            number = parseIntegerReal(field, m_options.decimal_point);
        if (number || m_kind == ReadAs::Integer)
            return number && takeInteger(*number);
    }
    return (m_holds != Holds::Flags && takeReal(field)) || (!hasNumbers() && takeFlag(field));
}

bool CsvColumn::hasNumbers() const {
    return m_holds == Holds::Floats || m_holds == Holds::Doubles ||
           (m_holds == Holds::Integers && m_integers.size() > m_missingRows.size());
}

bool CsvColumn::takeFlag(std::string_view field) {
    const std::optional<bool> flag = parseFlag(field);
    if (!flag)
        return false;
    m_holds = Holds::Flags;
    m_integers.push_back(*flag ? 1 : 0);
    return true;
}

bool CsvColumn::takeReal(std::string_view field) {
    if (m_holds == Holds::Floats) {
        const std::optional<float> real = parseReal(field, m_options.decimal_point);
        if (real)
            m_floats.push_back(*real);
        return real.has_value();
    }
    const std::optional<double> real = parseDouble(field, m_options.decimal_point);
    if (!real)
        return false;
    if (m_holds == Holds::Integers)
        becomeReal();
    takeDouble(*real, field);
    return true;
}

void CsvColumn::becomeReal() {
    m_holds = Holds::Doubles;
    m_doubles.reserve(m_integers.capacity());
    const Column earlier = finishIntegers();
    for (std::size_t row = 0; row < earlier.size(); ++row) {
        const double value = earlier.number(row);
        takeDouble(value, isLongInteger(value) ? earlier.toText(row) : "");
    }
}

void CsvColumn::takeDouble(double value, std::string_view field) {
    m_doubles.push_back(value);
    if (!isLongInteger(value))
        return;
    std::optional<SignedInteger> integer = parseDigits(field);
    if (!integer)
        integer = parseIntegerReal(field, m_options.decimal_point);
    m_anyInexactInteger = m_anyInexactInteger || !integer || integer->magnitude >> 63 != 0;
    if (!integer)
        return;
    m_anyPastFloat = m_anyPastFloat || !fitsSignificand(integer->magnitude, std::numeric_limits<float>::digits);
    if (!m_firstRoundedRow && !fitsSignificand(integer->magnitude, std::numeric_limits<double>::digits))
        m_firstRoundedRow = m_doubles.size() - 1;
}

bool CsvColumn::holdsIdsAsReals() const {
    return m_anyPastFloat && !m_anyInexactInteger &&
           std::ranges::none_of(m_doubles, [](double value) { return value > std::floor(value); });
}

void CsvColumn::takeMissing() {
    if (m_holds == Holds::Floats) {
        m_floats.push_back(std::numeric_limits<float>::quiet_NaN());
    } else if (m_holds == Holds::Doubles) {
        m_doubles.push_back(std::numeric_limits<double>::quiet_NaN());
    } else {
        m_missingRows.push_back(m_integers.size());
        m_integers.push_back(0);
    }
}

bool CsvColumn::takeInteger(SignedInteger number) {
    m_anyNegative = m_anyNegative || (number.negative && number.magnitude != 0);
    m_anyPastSigned = m_anyPastSigned || (!number.negative && number.magnitude >> 63 != 0);
    m_integers.push_back(number.negative ? -number.magnitude : number.magnitude);
    return !(m_anyNegative && m_anyPastSigned);
}

bool CsvColumn::takeText(std::string_view field) {
    const auto [entry, isNew] = m_codes.try_emplace(std::string(field), m_codes.size());
    m_integers.push_back(entry->second);
    return !isNew || isUtf8(field);
}

Column CsvColumn::finish() {
    if (m_holds == Holds::Floats)
        return {std::move(m_floats)};
    if (m_holds == Holds::Doubles) {
        std::vector<double> values = std::move(m_doubles);
        return needsDouble(values) ? Column(std::move(values)) : std::vector<float>(values.begin(), values.end());
    }
    if (m_holds == Holds::Flags)
        return Column::flags({m_integers.begin(), m_integers.end()}).withMissing(missingMarks());
    return m_holds == Holds::Text ? finishText() : finishIntegers();
}

std::vector<std::uint8_t> CsvColumn::missingMarks() const {
    std::vector<std::uint8_t> marks(m_missingRows.empty() ? 0 : m_integers.size());
    for (const std::uint32_t row : m_missingRows)
        marks[row] = 1;
    return marks;
}

Column CsvColumn::finishIntegers() {
    std::vector<std::uint8_t> missing = missingMarks();
    return narrowestIntegers(std::exchange(m_integers, {}), m_anyNegative).withMissing(std::move(missing));
}

Column CsvColumn::finishText() {
    std::vector<std::string> texts(m_codes.size());
    for (const auto& [text, code] : m_codes)
        texts[code] = text;
    const Column distinct = Column::text(texts);
    std::vector<std::uint32_t> codes(m_integers.size());
    std::vector<std::uint8_t> missing = missingMarks();
    for (std::size_t row = 0; row < codes.size(); ++row)
        codes[row] = !missing.empty() && missing[row] ? 0 : distinct.values<std::uint32_t>()[m_integers[row]];
    return Column::text(std::move(codes), distinct.dictionary()).withMissing(std::move(missing));
}

} // namespace seedbed
