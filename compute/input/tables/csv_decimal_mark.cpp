#include "compute/input/tables/csv_decimal_mark.h"

#include "compute/base/core/number_text.h"

#include <algorithm>
#include <set>

namespace seedbed {
namespace {

constexpr std::size_t rowsSampled = 200;

/// 1,502 can be a count, but 0,502 and 1,5 cannot.
bool couldGroupThousands(std::string_view number, char mark) {
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const std::size_t place = number.find(mark);
    return place <= 3 && number.size() == place + 4 && !number.starts_with('0');
}

/// What a file's numbers show about its decimal mark.
class MarkEvidence {
public:
    void see(std::string_view field, std::size_t column) {
        const std::size_t place = field.find_first_of(".,");
        if (place == std::string_view::npos) {
            if (field != "0" && !field.starts_with('-') && parseDigits(field)) // 0 and -1 may be placeholders
                m_unmarked.insert(column);
        } else if (parseReal(field, field[place])) {
            Mark& mark = field[place] == '.' ? m_point : m_comma;
            mark.isSeen = true;
            mark.isSure = mark.isSure || !couldGroupThousands(field, field[place]);
            if (field.ends_with('0'))
                mark.padded.insert(column);
        }
    }

    bool anyMark() const { return m_point.isSeen || m_comma.isSeen; }
    bool isSureOfPoint() const { return m_point.isSure; }

    /// Numbers that have the other mark are then not read as numbers.
    char decimalMark(char delimiter) const {
        if (m_point.isSure || m_comma.isSure)
            return m_point.isSure ? '.' : ',';
        if (delimiter != ',' && delimiter != ' ' && groupsThousands(m_point))
            return ',';
        return delimiter == ';' && m_comma.isSeen && !m_point.isSeen && !groupsThousands(m_comma) ? ',' : '.';
    }

private:
    struct Mark {
        bool isSeen = false;
        bool isSure = false;
        std::set<std::size_t> padded; ///< the columns with a number such as 1.200
    };

    /// Whatever writes 1.200 for 1.2 does not write 7 for 7.000.
    bool groupsThousands(const Mark& mark) const {
        return std::ranges::any_of(mark.padded, [&](std::size_t column) { return m_unmarked.contains(column); });
    }

    Mark m_point;
    Mark m_comma;
    std::set<std::size_t> m_unmarked; ///< the columns with a number such as 7
};

} // namespace

char findDecimalMark(CsvCursor cursor) {
    MarkEvidence evidence;
    std::string scratch;
    // A long run of whole numbers shows nothing, so the search goes on until a mark appears.
    for (std::size_t rows = 0; rows < rowsSampled && !evidence.isSureOfPoint() && cursor.findRow(); cursor.nextLine()) {
        std::size_t column = 0;
        do
            evidence.see(cursor.takeField(scratch), column++);
        while (cursor.nextField());
        rows += evidence.anyMark() || cursor.delimiter == ',' ? 1 : 0;
    }
    return evidence.decimalMark(cursor.delimiter);
}

} // namespace seedbed
