#include "compute/input/discovery/file_pieces.h"

#include "compute/base/core/parallel.h"
#include "compute/base/settings/run_settings.h"
#include "compute/input/archives/size_limits.h"
#include "compute/input/columns/filled_role.h"
#include "compute/input/experiments/file_names.h"
#include "compute/input/tables/decoded_file.h"
#include "compute/input/tables/reader_program.h"

namespace seedbed {
namespace {

/// Where one event lies in the files that can be cut.
struct IndexedEvent {
    std::map<std::filesystem::path, std::vector<EntryRange>> entries;
    double bytes = 0;
};

using EventIndex = std::map<std::uint64_t, IndexedEvent>;

/// 0 unless it is a Parquet file that can be read where it lies.
std::uint64_t parquetFileBytes(const std::filesystem::path& path) {
    const FileName name = parseFileName(path);
    std::error_code notPlain;
    const std::uint64_t bytes = name.format == FileFormat::Parquet && !name.isPacked ? file_size(path, notPlain) : 0;
    return notPlain ? 0 : bytes;
}

/// The column of events as the file spells it, or "" if each entry is an event; nothing if the file cannot be cut.
std::optional<std::string> columnToCutBy(const EntryTable& empty, const std::string& file, const Study& study) {
    Table columns;
    for (const EntryTable::Part& column : empty.columns)
        columns.set(column.name, column.values);
    const DecodedFile table({file}, columns, "Parquet");
    const FilledRole event = fillRoleIfItFits(hitRole("event"), table, study);
    if (!event.column.empty()) {
        const EntryTable::Part& column =
            empty.columns[std::ranges::find(table.header().names, event.column) - table.header().names.begin()];
        return column.lengths ? std::nullopt : std::optional(column.name);
    }
    std::vector<std::string> warnings;
    const ColumnHints hints{.x = study[settings::inputColumnX].value_or(""),
                            .namesEvent = study[settings::inputColumnEvent].has_value(),
                            .firstEntry = 0};
    return flattenEntries(empty, hints, {file}, warnings).eventsAreEntries ? std::optional("") : std::nullopt;
}

bool addToIndex(EventIndex& index, const std::filesystem::path& path, const Study& study) {
    const OpenFile file = OpenFile::forReading(path);
    const ReaderProgram* reader = readerFor(file.read(0, 8));
    const std::optional<std::string> column =
        reader ? columnToCutBy(runReader(*reader, file, 0, ""), file.name(), study) : std::nullopt;
    if (!column)
        return false;
    const EntryTable runs = runReader(*reader, file, allRows, "index " + *column);
    const auto valuesOf = [&](std::size_t i) { return runs.columns.at(i).values; };
    const Column firsts = valuesOf(0), counts = valuesOf(1), bytes = valuesOf(2), numbers = valuesOf(3);
    for (std::size_t run = 0; run < firsts.size(); ++run) {
        IndexedEvent& event = index[numbers.integer(run)];
        std::vector<EntryRange>& ranges = event.entries[path];
        // An event whose rows are scattered is taken with all that lies between them.
        if (ranges.empty())
            ranges.push_back({firsts.integer(run)});
        ranges.back().end = firsts.integer(run) + counts.integer(run);
        event.bytes += bytes.number(run);
    }
    return true;
}

/// Sorted and joined, and few enough for a command line.
std::vector<EntryRange> joinedRanges(std::vector<EntryRange> ranges) {
    constexpr std::size_t mostRanges = 4000;
    std::ranges::sort(ranges, {}, &EntryRange::first);
    std::vector<EntryRange> joinedUp;
    for (const EntryRange& range : ranges) {
        if (joinedUp.empty() || (range.first > joinedUp.back().end && joinedUp.size() < mostRanges))
            joinedUp.push_back(range);
        joinedUp.back().end = std::max(joinedUp.back().end, range.end);
    }
    return joinedUp;
}

std::vector<FilePiece> piecesOf(const EventIndex& index, std::span<const std::filesystem::path> files,
                                std::uint64_t mostBytes) {
    std::vector<FilePiece> pieces{{.isFirst = true}};
    for (const auto& [number, event] : index) {
        if (pieces.back().bytes > 0 && pieces.back().bytes + event.bytes > mostBytes) {
            pieces.back().lastEvent = number - 1;
            pieces.push_back({.firstEvent = number});
        }
        pieces.back().bytes += static_cast<std::uint64_t>(event.bytes);
        for (const auto& [path, ranges] : event.entries)
            std::ranges::copy(ranges, std::back_inserter(pieces.back().entries[path]));
    }
    pieces.back().lastEvent = std::numeric_limits<std::uint64_t>::max();
    for (FilePiece& piece : pieces)
        for (const std::filesystem::path& path : files)
            piece.entries[path] = joinedRanges(std::move(piece.entries[path]));
    return pieces;
}

std::vector<FilePiece> planPieces(const HitSource& source, const Study& study, std::uint64_t mostBytes) try {
    std::vector<std::filesystem::path> files;
    std::uint64_t stored = 0;
    for (const std::filesystem::path& path : {source.hits, source.truth, source.particles, source.tracks}) {
        const std::uint64_t bytes = parquetFileBytes(path);
        if (bytes > 0)
            files.push_back(path);
        else if (files.empty())
            return {};
        stored += bytes;
    }
    // Looking inside costs a process or two, which a file too small to matter is spared.
    if (stored < std::min(mostBytes / 16, mostFileBytes() / 256))
        return {};
    EventIndex index;
    if (!addToIndex(index, source.hits, study))
        return {};
    std::erase_if(files, [&](const std::filesystem::path& path) {
        return path != source.hits && !addToIndex(index, path, study);
    });
    return piecesOf(index, files, mostBytes);
} catch (const InputError&) {
    return {}; // reading it fails in the same way, and input.skip_bad then applies
}

} // namespace

std::uint64_t largestPieceBytes(const Study& study) {
    // Each piece of a row group decodes the rows before it, so they should be few.
    constexpr std::uint64_t largeEnough = 256 << 20;
    return std::min({hostBudgetBytes(study) / (2 * bytesToParseEach), mostFileBytes() / 4, largeEnough});
}

std::vector<HitSource> cutIntoPieces(std::vector<HitSource> sources, const Study& study, std::uint64_t mostBytes) {
    std::vector<std::vector<FilePiece>> plans(sources.size());
    parallelFor(sources.size(), [&](std::size_t i) { plans[i] = planPieces(sources[i], study, mostBytes); });
    std::vector<HitSource> cut;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (plans[i].size() < 2) {
            cut.push_back(std::move(sources[i]));
            continue;
        }
        sources[i].eventNumber.reset();
        for (FilePiece& piece : plans[i])
            cut.emplace_back(sources[i]).piece = std::move(piece);
    }
    return cut;
}

} // namespace seedbed
