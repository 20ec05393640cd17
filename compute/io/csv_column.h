#pragma once

#include "compute/io/csv_number.h"
#include "compute/io/csv_reader.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <unordered_map>

namespace seedbed {

/// Collects one column's values as a file is read.
class CsvColumn {
public:
    CsvColumn(ReadAs kind, char decimalMark, std::size_t expectedRows);

    /// Takes a plainly written number and steps past it, or returns false. Nearly all the time is spent here.
    bool takePlain(CsvCursor& cursor) {
        const char* end = cursor.at;
        if (m_holds == ReadAs::Real) {
            if (m_options.decimal_point == cursor.delimiter) // only quotes tell the two apart
                return false;
            float value = 0;
            end = fast_float::from_chars_advanced(end, cursor.end, value, m_options).ptr;
            if (end == cursor.at || !cursor.endsField(*end) || std::abs(value) >= m_mayRoundFrom)
                return false;
            m_reals.push_back(value);
        } else if (m_holds == ReadAs::Whole) {
            std::uint64_t value = 0;
            for (; *end >= '0' && *end <= '9'; ++end)
                value = value * 10 + (*end - '0');
            if (end == cursor.at || end - cursor.at > safeDigits || !cursor.endsField(*end) || value >> 63 != 0)
                return false;
            m_wholes.push_back(value);
        } else {
            return false;
        }
        cursor.at = end;
        return true;
    }

    /// Takes any field, or returns false if the column cannot hold it.
    bool take(std::string_view field);
    bool hasNumbers() const { return m_holds == ReadAs::Real || m_wholes.size() > m_missingRows.size(); }
    /// Where a whole number first lost digits, because other values made an Any column real.
    std::optional<std::size_t> firstRoundedRow() const { return m_firstRoundedRow; }
    /// Whether the reals are all whole and spelled exactly, as pandas writes ids that have gaps.
    bool holdsOnlyWholes() const;
    Column finish();

private:
    static constexpr int safeDigits = 19;

    void takeMissing();
    bool takeWhole(WholeNumber number);
    void becomeReal();
    void takeReal(float value, std::string_view field);
    bool takeText(std::string_view field);
    std::vector<std::uint8_t> missingMarks() const;
    Column finishWholes();
    Column finishText();

    ReadAs m_kind;
    ReadAs m_holds;
    float m_mayRoundFrom; ///< a real this large may be a whole number that lost digits
    fast_float::parse_options m_options;
    std::vector<float> m_reals;
    std::vector<std::uint64_t> m_wholes; ///< or a text's codes; negative numbers wrap
    std::vector<std::uint32_t> m_missingRows;
    std::unordered_map<std::string, std::uint32_t> m_codes;
    std::optional<std::size_t> m_firstRoundedRow;
    bool m_anyInexactWhole = false;
    bool m_anyNegative = false;
    bool m_anyPastSigned = false;
};

} // namespace seedbed
