#include "compute/input/outside/result_paths.h"

#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/discovery/folder_listing.h"
#include "compute/input/experiments/open_table.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <utility>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> tablesIn(const FolderListing& folder) {
    std::vector<fs::path> tables;
    for (const auto& [key, files] : folder.byKey)
        for (const NamedFile& file : files)
            if (!file.name.isJson)
                tables.push_back(file.path);
    std::ranges::sort(tables);
    return tables;
}

/// Parts of names, the best first: Seedbed's own table, ACTS's final tracks, and then anybody's.
std::vector<std::string_view> marksOf(ResultKind kind) {
    if (kind == ResultKind::Seeds)
        return {"seed", "triplet"};
    return {"track_hits", "tracks_ambi", "tracks_ckf", "submission", "tracks"};
}

std::vector<fs::path> namedWith(std::string_view mark, std::vector<fs::path> tables) {
    std::erase_if(tables, [&](const fs::path& path) {
        // ColliderML names the table in the folder.
        const std::string name = lowerCase(path.filename().string()) + ' ' + std::string(parseFileName(path).ending);
        return name.find(mark) == std::string::npos || name.find("parameters") != std::string::npos;
    });
    return tables;
}

/// The tables at each depth below a folder, from its own down. Results that were written there are not searched.
std::vector<std::vector<fs::path>> tablesByDepth(const fs::path& top) {
    constexpr std::size_t deepest = 4;
    FolderListings listings;
    std::vector<std::vector<fs::path>> depths;
    for (std::vector folders{top}; !folders.empty() && depths.size() < deepest;) {
        depths.emplace_back();
        for (const fs::path& folder : std::exchange(folders, {})) {
            const FolderListing& listing = listings.of(folder);
            if (listing.isResult && folder != top)
                continue;
            std::ranges::copy(tablesIn(listing), std::back_inserter(depths.back()));
            std::ranges::copy(listing.folders, std::back_inserter(folders));
        }
    }
    return depths;
}

std::vector<fs::path> resultsInFolder(const fs::path& folder, ResultKind kind, std::vector<std::string>& warnings) {
    const std::vector<std::vector<fs::path>> depths = tablesByDepth(folder);
    for (const std::vector<fs::path>& tables : depths) {
        for (const std::string_view mark : marksOf(kind)) {
            std::vector<fs::path> named = namedWith(mark, tables);
            if (mark == "tracks_ambi" && !named.empty() && !namedWith("tracks_ckf", tables).empty())
                warnings.push_back(fmt::format("Of the tracks in {}, those after ambiguity resolution are taken. For "
                                               "the others, name {}.",
                                               folder.string(),
                                               (named.front().parent_path() / "*tracks_ckf.csv").string()));
            if (!named.empty())
                return named;
        }
    }
    if (isResultFolder(folder))
        throw InputError(
            {folder.string()},
            kind == ResultKind::Seeds ? "this result has no seeds.csv" : "this result has no track_hits.csv",
            kind == ResultKind::Seeds ? "Write it with `seedbed booklet`" : "Write it with `seedbed tracks`");
    const auto first = std::ranges::find_if_not(depths, &std::vector<fs::path>::empty);
    if (first == depths.end())
        throw InputError({folder.string()}, "this folder holds no table", "Name files in CSV, Parquet or ROOT");
    return *first;
}

bool isNamedAsData(const fs::path& path) {
    const FileName name = parseFileName(path);
    if (name.kind == FileKind::Hits)
        return name.prefix.find("track_") == std::string::npos; // as in Seedbed's own track_hits
    return name.isJson || name.has(SideRole::Measurements) || name.has(SideRole::Truth) ||
           (name.kind != FileKind::Table && name.kind != FileKind::Side);
}

} // namespace

bool isNamePattern(const fs::path& path) {
    return path.filename().native().find('*') != std::string::npos && !inputExists(path);
}

std::vector<fs::path> filesMatching(const fs::path& pattern) {
    std::vector<fs::path> files;
    if (!isNamePattern(pattern))
        return files;
    for (const std::string& name : listInputFolder(pattern.parent_path()).files)
        if (fnmatch(pattern.filename().c_str(), name.c_str(), 0) == 0)
            files.push_back(pattern.parent_path() / name);
    return files;
}

ResultPaths findResultPaths(std::span<const std::string> paths, ResultKind kind) {
    ResultPaths found;
    for (const fs::path path : paths) {
        std::vector files{path};
        if (isInputFolder(path))
            files = resultsInFolder(path, kind, found.warnings);
        else if (isNamePattern(path))
            files = filesMatching(path);
        else if (std::error_code absent; fs::is_other(path, absent))
            throw InputError({path.string()}, "is a pipe or a device, and results are read more than once",
                             "Write them to a file first");
        if (files.empty())
            throw InputError({path.string()}, "no file matches this", "Check the folder and the name");
        std::ranges::move(files, std::back_inserter(found.files));
    }
    return found;
}

bool mayHoldResults(const fs::path& path) {
    if (std::error_code absent; !fs::is_directory(path, absent))
        return fs::is_regular_file(path, absent) && !isNamedAsData(path);
    FolderListings listings;
    const std::vector<fs::path> tables = tablesIn(listings.of(path));
    return !listings.of(path).isResult && !tables.empty() && std::ranges::none_of(tables, isNamedAsData);
}

std::optional<ResultKind> kindOfResultsIn(const fs::path& path) try {
    if (!mayHoldResults(path))
        return std::nullopt;
    const fs::path first = isInputFolder(path) ? tablesIn(FolderListings().of(path)).at(0) : path;
    const std::optional<ResultColumns> columns = findResultColumns(openTable(first, Study(), 1)->header());
    // Hits with their positions and the ids of their tracks are data. Only ACTS's proto tracks look like that.
    const bool isData =
        columns && columns->hasRowForEachHit() && !columns->positions.empty() && !columns->ofMeasurements;
    return columns && !isData ? std::optional(columns->likelyKind) : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

} // namespace seedbed
