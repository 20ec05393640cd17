#include "compute/input/tables/csv_cursor.h"

#include "compute/base/core/number_text.h"

namespace seedbed {
namespace {

void takeQuoted(CsvCursor& cursor, std::string& content) {
    for (++cursor.at; cursor.at != cursor.end; ++cursor.at) {
        if (*cursor.at == '"') {
            ++cursor.at;
            if (*cursor.at != '"') // two in a row stand for one
                return;
        }
        if (*cursor.at == '\n' || (*cursor.at == '\r' && cursor.at[1] != '\n'))
            ++cursor.line;
        content += *cursor.at;
    }
    cursor.unclosedQuote = true;
}

} // namespace

std::string_view CsvCursor::takeField(std::string& scratch) {
    skipBlanks();
    const bool quoted = *at == '"';
    if (quoted) {
        scratch.clear();
        takeQuoted(*this, scratch);
    }
    const char* first = at;
    while (at != end && !endsField(*at) && !(delimiter == ' ' && isBlank(*at)))
        ++at;
    const char* last = at;
    while (last != first && isBlank(last[-1]))
        --last;
    return quoted ? std::string_view(scratch.append(first, last)) : std::string_view(first, last);
}

bool CsvCursor::atComment() const {
    if (*at != '#')
        return *at == '/' && at[1] == '/';
    // The delimiter may not be known yet.
    const std::string_view start = std::string_view(at, end).substr(0, 16);
    return !meansMissing(start.substr(0, start.find_first_of("\t;|, \r\n")));
}

bool CsvCursor::findRow() {
    for (; findLine(); nextLine())
        if (!atComment())
            return true;
    return false;
}

bool CsvCursor::findLine() {
    for (; at != end; nextLine()) {
        if (*at >= '0' && *at <= '9')
            return true;
        skipBlanks();
        CsvCursor ahead = *this;
        while (*ahead.at == delimiter || isBlank(*ahead.at) || (ahead.at[0] == '"' && ahead.at[1] == '"'))
            ahead.at += *ahead.at == '"' ? 2 : 1;
        if (!ahead.atLineEnd())
            return true;
    }
    return false;
}

} // namespace seedbed
