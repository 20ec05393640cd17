#include "compute/input/experiments/open_table.h"

#include "compute/base/core/files.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/input/edm4hep/edm4hep.h"
#include "compute/input/experiments/file_names.h"
#include "compute/input/tables/csv_reader.h"
#include "compute/input/tables/decoded_file.h"
#include "compute/input/tables/memory_table.h"
#include "compute/input/tables/reader_program.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// What is wanted of a file.
struct TableRequest {
    std::size_t mostRows = allRows;
    const std::vector<EntryRange>* entries = nullptr;
    bool wholeChecksum = true;
    std::function<void(EntryTable&)> reshape;
};

/// A Parquet file ends with the place and size of all its parts, which is enough to notice that it has changed.
InputFile describeFile(const OpenFile& file, const TableRequest& request) {
    const std::uint64_t size = file.size(), end = std::min<std::uint64_t>(size, 1 << 20);
    const auto bytes = [&](const ByteSink& add) { file.readThrough(add, request.wholeChecksum ? 0 : size - end); };
    return {file.name(), size, checksum(bytes)};
}

std::unique_ptr<TableFile> decodedTable(const InputFile& source, Table table) {
    return std::make_unique<DecodedFile>(source, std::move(table), "");
}

/// In measurements.root an entry is a hit, and its lists are of its particles and its cells.
Table takeContributions(EntryTable& table) {
    const auto position = std::ranges::find(table.columns, "rec_gx", &EntryTable::Part::name);
    if (position == table.columns.end() || position->lengths)
        return {};
    Table contributions;
    for (const EntryTable::Part& column : table.columns) {
        if (!column.lengths || !(column.name == "particles" || column.name.starts_with("particles_")) ||
            (!contributions.columns().empty() && column.values.size() != contributions.rowCount()))
            continue;
        std::vector<std::uint32_t> lines;
        for (std::uint32_t entry = 0; entry < column.lengths->size(); ++entry)
            lines.insert(lines.end(), (*column.lengths)[entry], entry + 1);
        contributions.set("line", std::move(lines));
        contributions.set(column.name == "particles" ? "particle_id" : column.name, column.values);
    }
    std::erase_if(table.columns, [](const EntryTable::Part& column) { return column.lengths.has_value(); });
    return contributions;
}

std::string selectionOf(const ReaderProgram& reader, const Study& study, const TableRequest& request) {
    if (!request.entries)
        return reader.format == "ROOT" ? study[settings::inputTree].value_or("") : "";
    std::string selection = "rows";
    for (const auto& [first, end] : *request.entries)
        selection += fmt::format(" {} {}", first, end);
    return selection;
}

OpenedTable flattened(EntryTable entries, const InputFile& source, std::string format, const Study& study,
                      const TableRequest& request) {
    ColumnHints hints{study[settings::inputColumnX].value_or(""), study[settings::inputColumnEvent].has_value()};
    if (request.entries)
        hints.firstEntry = request.entries->empty() ? 0 : request.entries->front().first;
    if (request.reshape)
        request.reshape(entries);
    const Table contributions = takeContributions(entries);
    std::vector<std::string> warnings;
    FlatTable flat = flattenEntries(std::move(entries), hints, {source.path}, warnings);
    return {.file = std::make_unique<DecodedFile>(source, std::move(flat.rows), std::move(format), std::move(warnings)),
            .emptyEntries = flat.emptyEntries.rowCount() > 0 ? decodedTable(source, flat.emptyEntries) : nullptr,
            .eventsAreEntries = flat.eventsAreEntries,
            .contributions = contributions.columns().empty() ? nullptr : decodedTable(source, contributions)};
}

OpenedTable decodeWith(const ReaderProgram& reader, const OpenFile& file, const InputFile& source, const Study& study,
                       const TableRequest& request) {
    EntryTable entries = runReader(reader, file, request.mostRows, selectionOf(reader, study, request));
    if (isEdm4hep(entries))
        return {std::make_unique<Edm4hepFile>(source, entries, study)};
    std::string format(parseFileName(source.path).isColliderMl ? "ColliderML" : reader.format);
    return flattened(std::move(entries), source, std::move(format), study, request);
}

OpenedTable openRequested(const std::filesystem::path& path, const Study& study, const TableRequest& request) {
    if (isInMemory(path)) {
        const std::shared_ptr<const MemoryTable> table = memoryTableAt(path);
        return flattened(table->entries, table->source, memoryFormat, study, request);
    }
    if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) {
        const OpenFile file = OpenFile::forReading(path);
        if (const ReaderProgram* reader = readerFor(file.read(0, 8)))
            return decodeWith(*reader, file, describeFile(file, request), study, request);
    }
    UnpackedFile unpacked = readUnpacked(path);
    if (const ReaderProgram* reader = readerFor(unpacked.bytes))
        return decodeWith(*reader, OpenFile::holding(unpacked.bytes, path), unpacked.source, study, request);
    return {std::make_unique<CsvFile>(decodeText(std::move(unpacked)))};
}

} // namespace

OpenedTable openTableOf(const std::filesystem::path& path, const Study& study, const std::optional<FilePiece>& piece) {
    if (!piece || !piece->entries.contains(path))
        return openRequested(path, study, {});
    return openRequested(path, study, {.entries = &piece->entries.at(path), .wholeChecksum = piece->isFirst});
}

OpenedTable openReshaped(const std::filesystem::path& path, const std::function<void(EntryTable&)>& reshape) {
    return openRequested(path, Study(), {.reshape = reshape});
}

std::unique_ptr<TableFile> openTable(const std::filesystem::path& path, const Study& study, std::size_t mostRows) {
    return openRequested(path, study, {.mostRows = mostRows, .wholeChecksum = mostRows == allRows}).file;
}

} // namespace seedbed
