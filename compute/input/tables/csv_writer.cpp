#include "compute/input/tables/csv_writer.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace seedbed {
namespace {

constexpr std::size_t rowsPerPiece = 16384;
constexpr std::size_t longestNumber = 24; // -2.2250738585072014e-308

bool looksLikeFormula(std::string_view text) {
    // East Asian spreadsheets take the full-width signs too.
    constexpr std::array openings{"=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠"};
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return std::ranges::any_of(openings, [&](std::string_view opening) { return text.starts_with(opening); });
}

std::string cellOf(std::string_view text) {
    // A spreadsheet takes what follows an apostrophe as text.
    std::string cell = looksLikeFormula(text) ? "'" : "";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    const bool plain =
        text.find_first_of(",;\t\"\r\n#") == std::string_view::npos && !text.starts_with(' ') && !text.ends_with(' ');
    return plain ? cell : '"' + cell + '"';
}

/// A column, ready to print without asking its type at each row.
class CellPrinter {
public:
    explicit CellPrinter(const Column& column) : m_missing(column.missingMarks()) {
        column.visit([&]<class T>(const std::vector<T>& values) {
            m_values = values.data();
            m_print = printNumber<T>;
        });
        if (column.type() == ColumnType::Text) {
            std::ranges::transform(*column.dictionary(), std::back_inserter(m_texts), cellOf);
            m_print = printText;
        }
    }

    /// The most that print() writes for this row.
    std::size_t room(std::size_t row) const { return m_texts.empty() ? longestNumber : textAt(row).size(); }
    char* print(char* out, std::size_t row) const {
        return !m_missing.empty() && m_missing[row] ? out : m_print(*this, out, row);
    }

private:
    const std::string& textAt(std::size_t row) const {
        return m_texts[static_cast<const std::uint32_t*>(m_values)[row]];
    }

    template <class T>
    static char* printNumber(const CellPrinter& self, char* out, std::size_t row) {
        const T value = static_cast<const T*>(self.m_values)[row];
        return std::isnan(value) ? out : std::to_chars(out, out + longestNumber, value).ptr;
    }
    static char* printText(const CellPrinter& self, char* out, std::size_t row) {
        return std::ranges::copy(self.textAt(row), out).out;
    }

    const void* m_values = nullptr;
    char* (*m_print)(const CellPrinter&, char*, std::size_t) = nullptr;
    std::span<const std::uint8_t> m_missing;
    std::vector<std::string> m_texts;
};

void printRows(const std::vector<CellPrinter>& printers, std::size_t first, std::size_t end, char separator,
               std::string& text) {
    std::size_t size = 0;
    for (std::size_t row = first; row < end; ++row) {
        for (const CellPrinter& printer : printers) {
            if (const std::size_t needed = size + printer.room(row) + sizeof "\"\","; needed > text.size())
                text.resize(2 * needed);
            char* out = printer.print(&text[size], row);
            if (printers.size() == 1 && out == &text[size]) // readers skip an empty line
                out = std::fill_n(out, 2, '"');
            *out++ = separator;
            size = out - text.data();
        }
        text[size - 1] = '\n';
    }
    text.resize(size);
}

} // namespace

void printCsvHeader(const Table& table, const ByteSink& write, char separator) {
    const auto names = mapped(table.columns(), [](const Table::Entry& entry) { return cellOf(entry.name); });
    write(joined(names, {&separator, 1}) + '\n');
}

void printCsvRows(const Table& table, const ByteSink& write, char separator) {
    std::vector<CellPrinter> printers;
    for (const Table::Entry& entry : table.columns())
        printers.emplace_back(entry.column);
    std::vector<std::string> pieces(4 * coreCount());
    for (std::size_t first = 0; first < table.rowCount(); first += pieces.size() * rowsPerPiece) {
        const std::size_t count = std::min(pieces.size(), (table.rowCount() - first - 1) / rowsPerPiece + 1);
        parallelFor(count, [&](std::size_t i) {
            const std::size_t start = first + i * rowsPerPiece;
            printRows(printers, start, std::min(start + rowsPerPiece, table.rowCount()), separator, pieces[i]);
        });
        for (std::size_t i = 0; i < count; ++i)
            write(pieces[i]);
    }
}

void writeCsv(const Table& table, const std::filesystem::path& path) {
    writeFile(path, [&](const ByteSink& write) {
        printCsvHeader(table, write);
        printCsvRows(table, write);
    });
}

} // namespace seedbed
