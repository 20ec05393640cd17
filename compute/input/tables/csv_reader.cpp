#include "compute/input/tables/csv_reader.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/input/tables/csv_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace seedbed {
namespace {

bool takesOnlyNumbers(ReadAs kind) {
    return kind == ReadAs::Real || kind == ReadAs::Integer;
}

struct FirstText {
    std::string warning;
    bool followsNumbers = false;
};

/// What the passes over a file have learned.
struct CsvFindings {
    std::vector<ReadAs> kinds;
    std::map<std::size_t, FirstText> firstTexts; ///< of the columns that turned out to hold text
    bool numbersRowsWithHash = false;            ///< as in #1, #2, #3
};

/// One reading of a file's rows. A column that turns out to hold text, or ids, changes its kind and needs another.
class CsvPass {
public:
    CsvPass(const TextFile& file, const CsvHeader& header, CsvFindings& findings, std::size_t mostRows)
        : m_file(file),
          m_header(header),
          m_findings(findings),
          m_kinds(findings.kinds),
          m_mostRows(mostRows),
          m_cursor(header.rows) {
        const std::size_t expectedRows = std::min(estimateRows(), mostRows);
        for (const ReadAs kind : m_kinds)
            m_columns.emplace_back(kind, header.decimalMark, expectedRows);
        m_lines.reserve(expectedRows);
    }

    std::optional<FileRows> run() {
        for (; m_lines.size() < m_mostRows && m_cursor.findLine(); m_cursor.nextLine())
            if ((*m_cursor.at >= '0' && *m_cursor.at <= '9') || !(isComment() || isRepeatedHeader()))
                readRow();
        for (std::size_t i = 0; i < m_columns.size(); ++i)
            if (m_columns[i].holdsIdsAsReals())
                changeKind(i, ReadAs::Integer);
        if (m_lines.empty() && m_anyRowCommentedOut)
            m_kindChanged = m_findings.numbersRowsWithHash = true;
        if (m_kindChanged)
            return std::nullopt;
        FileRows rows{.file = m_file.source.path, .lines = std::move(m_lines)};
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            if (const std::optional<std::size_t> row = m_columns[i].firstRoundedRow())
                throw InputError(rows.placeOf(*row),
                                 fmt::format("column {} also holds reals, and no real has all the digits of this "
                                             "whole number",
                                             m_header.names[i]),
                                 "Write all its values as whole numbers, or remove it");
            if (m_kinds[i] != ReadAs::Skip)
                rows.table.set(m_header.names[i], m_columns[i].finish());
        }
        for (const auto& [i, first] : m_findings.firstTexts)
            if (first.followsNumbers || isHalfNumbers(*rows.table[m_header.names[i]].dictionary()))
                rows.warnings.push_back(first.warning);
        return rows;
    }

private:
    std::size_t estimateRows() const {
        const std::string_view rest(m_cursor.at, m_cursor.end);
        const std::string_view sample = rest.substr(rest.size() / 2, 1 << 14);
        const std::size_t lineLength = sample.size() / (std::ranges::count(sample, '\n') + 1);
        return rest.size() / std::max(lineLength, 2 * m_kinds.size()) * 9 / 8;
    }

    Place place() const { return {m_file.source.path, m_lines.back()}; }

    /// Whether the rest of a line has a number, and a field that suits each column after the first.
    bool fitsOtherColumns(CsvCursor ahead) {
        bool anyNumber = false;
        for (const ReadAs kind : std::span(m_kinds).subspan(1)) {
            if (!ahead.nextField())
                return false;
            const std::string_view field = ahead.takeField(m_scratch);
            const bool isNumber = parseReal(field, m_header.decimalMark).has_value();
            if (takesOnlyNumbers(kind) && !isNumber && !meansMissing(field))
                return false;
            anyNumber = anyNumber || isNumber;
        }
        while (ahead.nextField())
            if (!ahead.takeField(m_scratch).empty())
                return false;
        return anyNumber && !ahead.unclosedQuote;
    }

    /// A line that starts with # or // is a row if it fits the columns. Among numbers, #7 is a 7 that was commented
    /// out.
    bool isComment() {
        if (!m_cursor.atComment())
            return false;
        CsvCursor ahead = m_cursor;
        const std::string_view first = ahead.takeField(m_scratch);
        const std::string_view bare = trimmed(first.substr(first.starts_with('#') ? 1 : 2));
        if (takesOnlyNumbers(m_kinds.front()) || (bare.empty() && m_cursor.delimiter == ' ') ||
            !fitsOtherColumns(ahead))
            return true;
        const bool commentedOut = m_kinds.front() != ReadAs::Text && !m_findings.numbersRowsWithHash &&
                                  (meansMissing(bare) || parseReal(bare, m_header.decimalMark) || parseFlag(bare));
        m_anyRowCommentedOut = m_anyRowCommentedOut || commentedOut;
        return commentedOut;
    }

    /// Files that were joined end to end repeat it.
    bool isRepeatedHeader() {
        if (m_header.titles.back().empty() || *m_cursor.at == '-')
            return false;
        CsvCursor ahead = m_cursor;
        for (const std::string& title : m_header.titles) {
            if (ahead.takeField(m_scratch) != title)
                return false;
            ahead.nextField();
        }
        return true;
    }

    void readRow() {
        const char* start = m_cursor.at;
        m_lines.push_back(m_cursor.line);
        const std::size_t count = m_columns.size();
        for (std::size_t i = 0; i < count; ++i) {
            if (i > 0 && !m_cursor.nextField())
                throw wrongWidth(i);
            if (!m_columns[i].takePlain(m_cursor))
                readField(i);
        }
        for (std::size_t width = count + 1; m_cursor.nextField(); ++width) {
            if (m_cursor.takeField(m_scratch).empty() && !m_cursor.unclosedQuote)
                continue;
            for (; m_cursor.nextField(); ++width)
                m_cursor.takeField(m_scratch);
            throw wrongWidth(width);
        }
        requireShortLine(m_cursor.at - start, m_file, m_lines.back());
    }

    InputError wrongWidth(std::size_t width) const {
        return {place(),
                fmt::format("the row has {}, but the header has {}", counted(width, "field"), m_columns.size()),
                width < m_columns.size() ? "Complete the row, or start it with # to leave it out"
                                         : "Put quotes around values that hold the separator, or name every column"};
    }

    void readField(std::size_t i) {
        const std::string_view field = m_cursor.takeField(m_scratch);
        if (m_cursor.unclosedQuote)
            throw InputError(place(), "a quote is never closed", "Close it, or remove it");
        if (m_columns[i].take(field))
            return;
        const bool startsLabels =
            m_kinds[i] == ReadAs::Label && !m_columns[i].hasNumbers() && !parseReal(field, m_header.decimalMark);
        if (m_kinds[i] != ReadAs::Any && !startsLabels)
            throw unreadable(field, i);
        m_findings.firstTexts[i] = {fmt::format("{}: column {} is read as text, because it has {} among its numbers.",
                                                toText(place()), m_header.names[i], excerpt(field)),
                                    m_columns[i].hasNumbers()};
        changeKind(i, ReadAs::Text);
    }

    bool isHalfNumbers(const Dictionary& texts) const {
        const auto isNumber = [&](const std::string& text) {
            return parseReal(text, m_header.decimalMark).has_value();
        };
        return 2 * std::ranges::count_if(texts, isNumber) >= std::ssize(texts);
    }

    void changeKind(std::size_t i, ReadAs kind) {
        m_kinds[i] = kind;
        m_columns[i] = CsvColumn(ReadAs::Skip, m_header.decimalMark, 0);
        m_kindChanged = true;
    }

    InputError unreadable(std::string_view field, std::size_t i) const {
        const auto fault = [&](std::string_view cause, std::string_view remedy) {
            return InputError(place(), fmt::format("{} in column {} {}", excerpt(field), m_header.names[i], cause),
                              remedy);
        };
        if (m_kinds[i] == ReadAs::Text)
            return fault("is not UTF-8", "Save the file as UTF-8");
        if (parseReal(field, m_header.decimalMark))
            return fault("is not an exact whole number of 64 bits",
                         "Write ids with all their digits; spreadsheets and reals round long ones");
        if (field.find_first_of("0123456789") != std::string_view::npos && !field.ends_with('-') &&
            field.find_first_not_of("+-0123456789.,' \u00a0\u202f") == std::string_view::npos)
            return fault("is not a number",
                         fmt::format("Write numbers without thousands separators, and with a decimal {} throughout",
                                     m_header.decimalMark == '.' ? "point" : "comma"));
        return fault("is not a number", "Mend the value, or start the row with # to leave it out");
    }

    const TextFile& m_file;
    const CsvHeader& m_header;
    CsvFindings& m_findings;
    std::vector<ReadAs>& m_kinds;
    std::size_t m_mostRows;
    CsvCursor m_cursor;
    std::vector<CsvColumn> m_columns;
    std::vector<std::uint32_t> m_lines;
    std::string m_scratch;
    bool m_kindChanged = false;
    bool m_anyRowCommentedOut = false;
};

} // namespace

FileRows CsvFile::readFirst(std::size_t mostRows, const Choice& choose) const {
    CsvFindings findings{
        mapped(m_header.names, [&](const std::string& name) { return name.empty() ? ReadAs::Skip : choose(name); })};
    for (;;)
        if (std::optional<FileRows> rows = CsvPass(m_file, m_header, findings, mostRows).run())
            return std::move(*rows);
}

} // namespace seedbed
