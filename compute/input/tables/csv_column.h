#pragma once

#include "compute/base/core/number_text.h"
#include "compute/input/tables/csv_reader.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <unordered_map>

namespace seedbed {

/// Collects one column's values as a file is read.
class CsvColumn {
public:
    CsvColumn(ReadAs kind, char decimalMark, std::size_t expectedRows);

    /// Takes a plainly written number and steps past it, or returns false. Nearly all the time is spent here.
    [[gnu::always_inline]] bool takePlain(CsvCursor& cursor) {
        const char* end = cursor.at;
        if (m_holds == Holds::Floats) {
            float value = 0;
            if (!parsePlain(cursor, end, value))
                return false;
            m_floats.push_back(value);
        } else if (m_holds == Holds::Doubles) {
            double value = 0;
            if (!parsePlain(cursor, end, value) || isLongInteger(value))
                return false;
            m_doubles.push_back(value);
        } else if (m_holds == Holds::Integers) {
            std::uint64_t value = 0;
            for (; *end >= '0' && *end <= '9'; ++end)
                value = value * 10 + (*end - '0');
            if (end == cursor.at || end - cursor.at > safeDigits || !cursor.endsField(*end) || value >> 63 != 0)
                return false;
            m_integers.push_back(value);
        } else {
            return false;
        }
        cursor.at = end;
        return true;
    }

    /// Takes any field, or returns false if the column cannot hold it.
    bool take(std::string_view field);
    bool hasNumbers() const;
    /// Whether an Any column's reals are ids that floats would round, as pandas writes those that have gaps.
    bool holdsIdsAsReals() const;
    /// Where a whole number first lost digits even in a double, because other values made an Any column real.
    std::optional<std::size_t> firstRoundedRow() const { return m_firstRoundedRow; }
    Column finish();

private:
    /// An Any column starts with Integers. It collects reals as Doubles, until all are known.
    enum class Holds { Nothing, Flags, Integers, Floats, Doubles, Text };

    static constexpr int safeDigits = 19;

    static Holds holdsAtFirst(ReadAs kind);
    static bool isLongInteger(double value) { return std::abs(value) >= 0x1p24 && value == std::floor(value); }

    template <class T>
    bool parsePlain(const CsvCursor& cursor, const char*& end, T& value) const {
        if (m_options.decimal_point == cursor.delimiter) // only quotes tell the two apart
            return false;
        end = fast_float::from_chars_advanced(end, cursor.end, value, m_options).ptr;
        return end != cursor.at && cursor.endsField(*end);
    }

    void takeMissing();
    bool takeInteger(SignedInteger number);
    bool takeFlag(std::string_view field);
    bool takeReal(std::string_view field);
    void becomeReal();
    void takeDouble(double value, std::string_view field);
    bool takeText(std::string_view field);
    std::vector<std::uint8_t> missingMarks() const;
    Column finishIntegers();
    Column finishText();

    ReadAs m_kind;
    Holds m_holds;
    fast_float::parse_options m_options;
    std::vector<float> m_floats;
    std::vector<double> m_doubles;
    std::vector<std::uint64_t> m_integers; ///< or flags, or a text's codes; negative numbers wrap
    std::vector<std::uint32_t> m_missingRows;
    std::unordered_map<std::string, std::uint32_t> m_codes;
    std::optional<std::size_t> m_firstRoundedRow;
    bool m_anyPastFloat = false;
    bool m_anyInexactInteger = false;
    bool m_anyNegative = false;
    bool m_anyPastSigned = false;
};

} // namespace seedbed
