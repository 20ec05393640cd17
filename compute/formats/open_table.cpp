#include "compute/formats/open_table.h"

#include "compute/core/files.h"
#include "compute/dataset/settings.h"
#include "compute/formats/file_names.h"
#include "compute/io/csv_reader.h"
#include "compute/io/decoded_file.h"
#include "compute/io/reader_program.h"

#include <sys/mman.h>

namespace seedbed {
namespace {

/// Mapped, since the tree that is wanted may be a small part of a file too large to hold.
std::string mappedChecksum(const OpenFile& file) {
    const std::size_t size = file.size();
    void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
    if (bytes == MAP_FAILED)
        throw InputError({file.name()}, "is larger than the memory that this process may address",
                         "Split it into smaller files");
    std::string sum = checksum({static_cast<const char*>(bytes), size});
    munmap(bytes, size);
    return sum;
}

std::unique_ptr<TableFile> decodeWith(const ReaderProgram& reader, const OpenFile& file, InputFile source,
                                      const Study& study, std::size_t mostRows) {
    const ColumnHints hints{study[settings::inputColumnX].value_or(""), study[settings::inputColumnEvent].has_value()};
    std::vector<std::string> warnings;
    Table table = flattenEntries(runReader(reader, file, mostRows, study[settings::inputTree].value_or("")), hints,
                                 {source.path}, warnings);
    std::string format(parseFileName(source.path).isColliderMl ? "ColliderML" : reader.format);
    return std::make_unique<DecodedFile>(std::move(source), std::move(table), std::move(format), std::move(warnings));
}

} // namespace

std::unique_ptr<TableFile> openTable(const std::filesystem::path& path, const Study& study, std::size_t mostRows) {
    if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) {
        const OpenFile file = OpenFile::forReading(path);
        if (const ReaderProgram* reader = readerFor(file.read(0, 8)))
            return decodeWith(*reader, file, {file.name(), file.size(), mappedChecksum(file)}, study, mostRows);
    }
    UnpackedFile unpacked = readUnpacked(path);
    if (const ReaderProgram* reader = readerFor(unpacked.bytes))
        return decodeWith(*reader, OpenFile::holding(unpacked.bytes, path), unpacked.source, study, mostRows);
    return std::make_unique<CsvFile>(decodeText(std::move(unpacked)));
}

} // namespace seedbed
