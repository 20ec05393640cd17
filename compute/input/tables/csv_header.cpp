#include "compute/input/tables/csv_header.h"

#include "compute/base/core/error.h"
#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/input/tables/csv_decimal_mark.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace seedbed {
namespace {

constexpr std::string_view delimiters = "\t;|, ";
constexpr std::size_t linesSearched = 100;
constexpr std::size_t commentsTried = 3;

struct SplitLine {
    std::vector<std::string> fields; ///< without the empty ones at the end
    std::size_t width = 0;           ///< with them
    std::size_t numbers = 0;
    std::size_t line = 0;
    CsvCursor next;

    bool couldBeHeader() const { return fields.size() >= 2 && 3 * numbers < fields.size() && !next.unclosedQuote; }
    bool isData() const { return numbers >= 3 && 2 * numbers > fields.size(); }
    std::size_t distinctCount() const { return std::set(fields.begin(), fields.end()).size(); }
};

SplitLine splitLine(CsvCursor cursor, char delimiter) {
    cursor.delimiter = delimiter;
    cursor.skipBlanks();
    while (*cursor.at == '#')
        ++cursor.at;
    SplitLine split{.line = cursor.line};
    std::string scratch;
    do {
        const std::string_view field = split.fields.emplace_back(cursor.takeField(scratch));
        split.numbers += parseReal(field, '.') || parseReal(field, ',') ? 1 : 0;
    } while (split.fields.size() <= mostFileColumns && cursor.nextField());
    split.width = split.fields.size();
    while (split.width <= mostFileColumns && !split.fields.empty() && split.fields.back().empty())
        split.fields.pop_back();
    cursor.nextLine();
    split.next = cursor;
    return split;
}

/// The reading of this line as a header under which the next row has the most numbers, if it has any.
std::optional<SplitLine> headerAboveNumbers(const CsvCursor& start) {
    std::optional<SplitLine> best;
    std::size_t mostNumbers = 0;
    for (const char delimiter : delimiters) {
        SplitLine header = splitLine(start, delimiter);
        CsvCursor below = header.next;
        if (!header.couldBeHeader() || !below.findRow())
            continue;
        const SplitLine row = splitLine(below, delimiter);
        if (row.width >= header.fields.size() && row.fields.size() <= header.fields.size() &&
            row.numbers > mostNumbers) {
            mostNumbers = row.numbers;
            best = std::move(header);
        }
    }
    return best;
}

struct OpeningLines {
    std::vector<CsvCursor> rows;      ///< those before the data
    std::vector<CsvCursor> comments;  ///< the last few before it
    std::optional<CsvCursor> numbers; ///< the first row with several, which is no header however it is split
};

OpeningLines openingLines(const TextFile& file) {
    OpeningLines lines;
    CsvCursor cursor{file.text.data(), file.text.data() + file.text.size(), '\t'};
    for (; cursor.at != cursor.end && lines.rows.size() < linesSearched; cursor.nextLine()) {
        cursor.skipBlanks();
        const std::string_view rest(cursor.at, cursor.end);
        const std::string_view text = rest.substr(0, std::ranges::find_if(rest, CsvCursor::isLineEnd) - rest.begin());
        requireShortLine(text.size(), file, cursor.line);
        if (text.find_first_not_of("\t;|, \"") == std::string_view::npos)
            continue;
        const auto isData = [&](char delimiter) { return splitLine(cursor, delimiter).isData(); };
        if (!cursor.atComment() && std::ranges::any_of(delimiters, isData)) {
            lines.numbers = cursor;
            break;
        }
        (cursor.atComment() ? lines.comments : lines.rows).push_back(cursor);
        if (lines.comments.size() > commentsTried)
            lines.comments.erase(lines.comments.begin());
    }
    return lines;
}

/// For a file without rows, or with a fault in its first.
std::optional<SplitLine> widestHeader(const std::vector<CsvCursor>& rows) {
    std::optional<SplitLine> best;
    for (const char delimiter : delimiters)
        for (const CsvCursor& row : rows)
            if (SplitLine split = splitLine(row, delimiter);
                split.couldBeHeader() && (!best || (split.fields.size() > best->fields.size() &&
                                                    (delimiter != ' ' || best->next.delimiter == ' '))))
                best = std::move(split);
    return best;
}

/// Stands above a row of numbers, with an empty title for each of its fields.
SplitLine untitledHeader(CsvCursor row) {
    row.delimiter =
        *std::ranges::find_if(delimiters, [&](char delimiter) { return splitLine(row, delimiter).isData(); });
    const std::size_t width = splitLine(row, row.delimiter).fields.size();
    return {.fields = std::vector<std::string>(width), .line = row.line, .next = row};
}

SplitLine chooseHeader(const TextFile& file) {
    const OpeningLines lines = openingLines(file);
    for (std::size_t i = 0; i < lines.rows.size(); ++i) {
        const std::optional<SplitLine> header = headerAboveNumbers(lines.rows[i]);
        if (!header)
            continue;
        // A row of units below the names is no header. It is reported as a row, which says what to remove.
        const SplitLine above = splitLine(lines.rows[i == 0 ? 0 : i - 1], header->next.delimiter);
        return above.couldBeHeader() && above.width == header->width && above.distinctCount() > header->distinctCount()
                   ? above
                   : *header;
    }
    if (const std::optional<SplitLine> header = widestHeader(lines.rows))
        return *header;
    for (auto comment = lines.comments.rbegin(); comment != lines.comments.rend(); ++comment) // as NumPy writes it
        if (const std::optional<SplitLine> header = headerAboveNumbers(*comment))
            return *header;
    if (lines.rows.empty() && lines.numbers)
        return untitledHeader(*lines.numbers);
    throw InputError({file.source.path, lines.rows.empty() ? 0 : lines.rows.front().line},
                     lines.rows.empty() ? "is empty" : "no line names the columns",
                     "Start it with a header, such as x,y,z,layer");
}

} // namespace

void requireShortLine(std::size_t length, const TextFile& file, std::size_t line) {
    if (length > longestCsvLine)
        throw InputError({file.source.path, line},
                         fmt::format("the line is longer than the limit of {}", bytesText(longestCsvLine)),
                         "Check that the file is CSV, with a line for each row");
}

CsvHeader findCsvHeader(const TextFile& file) {
    SplitLine split = chooseHeader(file);
    return {headerWith(std::move(split.fields), {file.source.path, split.line}), findDecimalMark(split.next),
            split.next};
}

} // namespace seedbed
