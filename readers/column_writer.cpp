#include "readers/column_writer.h"

#include <unistd.h>

#include <cstdlib>
#include <new>

namespace seedbed::readers {
namespace {

using column_stream::FrameKind;

void sendFrame(std::FILE* stream, FrameKind kind, std::uint32_t column, std::string_view bytes) {
    const column_stream::FrameHeader header{kind, column, bytes.size()};
    // Seedbed stops listening when a table is too large.
    if (std::fwrite(&header, sizeof header, 1, stream) != 1 ||
        std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size())
        std::_Exit(EXIT_FAILURE);
}

void sendRefusal(std::FILE* stream, const Refusal& refusal) {
    sendFrame(stream, FrameKind::Refusal, 0, refusal.cause + '\0' + refusal.remedy);
}

std::string firstLine(const std::string& text) {
    std::string line = text.substr(0, text.find('\n'));
    line.erase(line.find_last_not_of(". ") + 1);
    return line;
}

} // namespace

void ColumnWriter::flush() {
    for (const auto& [kind, bytes] :
         {std::pair(FrameKind::Values, &m_values), std::pair(FrameKind::Lengths, &m_lengths),
          std::pair(FrameKind::Missing, &m_missing)}) {
        if (!bytes->empty())
            sendFrame(m_stream, kind, m_index, *bytes);
        bytes->clear();
    }
}

ColumnWriter& TableWriter::addColumn(const std::string& name, ValueType type, bool isList) {
    sendFrame(m_stream, FrameKind::Column, 0, std::string{static_cast<char>(type), static_cast<char>(isList)} + name);
    return m_columns.emplace_back(m_stream, m_columns.size());
}

void TableWriter::leaveOut(const std::string& name) {
    sendFrame(m_stream, FrameKind::LeftOut, 0, name);
}

void TableWriter::finish() {
    for (ColumnWriter& column : m_columns)
        column.flush();
    sendFrame(m_stream, FrameKind::End, 0, "");
}

int serve(int argc, char** argv, const std::string& format,
          const std::function<void(const Request&, TableWriter&)>& read) {
    if (argc < 2 || argc > 3 || isatty(STDOUT_FILENO)) {
        std::fprintf(stderr, "Seedbed starts this program to read %s files. It is of no use alone.\n", format.c_str());
        return 2;
    }
    // Whatever a library prints must stay out of the stream.
    std::FILE* stream = fdopen(dup(STDOUT_FILENO), "wb");
    if (!stream || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return EXIT_FAILURE;
    std::fwrite(column_stream::greeting.data(), 1, column_stream::greeting.size(), stream);
    try {
        TableWriter table(stream);
        read({std::strtoull(argv[1], nullptr, 10), argc > 2 ? argv[2] : ""}, table);
        table.finish();
    } catch (const Refusal& refusal) {
        sendRefusal(stream, refusal);
    } catch (const std::bad_alloc&) {
        sendRefusal(stream, {"takes more memory to decode than there is", "Split it into smaller files"});
    } catch (const std::exception& error) {
        sendRefusal(stream, {"is a damaged or incomplete " + format + " file (" + firstLine(error.what()) + ")",
                             "Fetch or write it again"});
    }
    return std::fclose(stream) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace seedbed::readers
