#pragma once

#include <string>
#include <string_view>

namespace seedbed {

/// Walks over the fields of delimited text, which ends in a NUL as a std::string does. A delimiter of ' ' stands for
/// any run of spaces and tabs.
struct CsvCursor {
    const char* at = nullptr;
    const char* end = nullptr;
    char delimiter = ',';
    std::size_t line = 1;
    bool unclosedQuote = false;

    static bool isLineEnd(char letter) { return letter == '\n' || letter == '\r'; }
    bool atLineEnd() const { return isLineEnd(*at) || at == end; }
    bool endsField(char letter) const { return letter == delimiter || isLineEnd(letter); }
    bool isBlank(char letter) const { return letter == ' ' || (letter == '\t' && delimiter != '\t'); }
    /// At # or //, unless that starts a value such as #N/A.
    bool atComment() const;

    void skipBlanks() {
        while (isBlank(*at))
            ++at;
    }

    /// Steps from the end of one field to the start of the next, if the line has one.
    bool nextField() {
        if (delimiter == ' ') {
            skipBlanks();
            return !atLineEnd();
        }
        const bool found = *at == delimiter;
        at += found ? 1 : 0;
        return found;
    }

    /// Steps to the start of the next line.
    void nextLine() {
        while (!atLineEnd())
            ++at;
        if (at != end)
            at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        ++line;
    }

    /// The field here, without its padding and quotes. The result may lie in `scratch`.
    std::string_view takeField(std::string& scratch);
    /// Steps over lines that are empty, or nothing but delimiters. False if no other is left.
    bool findLine();
    /// Steps over comments too.
    bool findRow();
};

} // namespace seedbed
