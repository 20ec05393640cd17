#include "compute/input/discovery/folder_listing.h"

#include "compute/base/core/files.h"
#include "compute/input/archives/input_tree.h"

#include <algorithm>
#include <ranges>

namespace seedbed {

std::span<const std::filesystem::path> FolderListing::of(FileKind kind) const {
    const auto found = files.find(kind);
    return found == files.end() ? std::span<const std::filesystem::path>() : found->second;
}

std::filesystem::path FolderListing::find(SideRole role, const NamedFile& other) const {
    const auto found = byKey.find(other.name.key());
    if (found == byKey.end())
        return {};
    const NamedFile* best = nullptr;
    for (const NamedFile& file : found->second)
        if (file.name.has(role) && !file.name.isJson && file.path != other.path &&
            (!best || rankAs(role, file.name, other.name) < rankAs(role, best->name, other.name)))
            best = &file;
    return best ? best->path : std::filesystem::path();
}

bool FolderListing::hasHitsWith(const std::string& key) const {
    const auto found = byKey.find(key);
    return found != byKey.end() && std::ranges::any_of(found->second, [](const NamedFile& file) {
               return file.name.kind <= FileKind::Table || file.name.has(SideRole::Measurements);
           });
}

std::pair<std::size_t, bool> rankAs(SideRole role, const FileName& file, const FileName& hits) {
    const std::span endings = endingsOf(role);
    return {std::ranges::find(endings, file.ending) - endings.begin(), file.format != hits.format};
}

std::vector<std::filesystem::path> measurementsOfAllEvents(const FolderListing& folder) {
    const auto isMeasurements = [](const NamedFile& file) {
        return file.name.has(SideRole::Measurements) && !file.name.isJson;
    };
    const auto isHits = [](const NamedFile& file) { return file.name.kind == FileKind::Hits; };
    FileFormat first = FileFormat::Root;
    for (const auto& [key, files] : folder.byKey)
        for (const NamedFile& file : files)
            first = isMeasurements(file) || isHits(file) ? std::min(first, file.name.format) : first;
    std::vector<std::filesystem::path> found;
    for (const auto& [key, files] : folder.byKey) {
        auto inFormat = files | std::views::filter([&](const NamedFile& file) { return file.name.format == first; });
        if (const auto file = std::ranges::find_if(inFormat, isMeasurements); file != inFormat.end())
            found.push_back(file->path);
        else if (std::ranges::any_of(inFormat, isHits))
            return {};
    }
    return found;
}

const FolderListing& FolderListings::of(const std::filesystem::path& folder) {
    if (const auto known = m_listings.find(folder); known != m_listings.end())
        return known->second;
    const FolderEntries entries = listInputFolder(folder);
    std::ranges::copy(entries.warnings, std::back_inserter(warnings));
    FolderListing& listing = m_listings[folder];
    listing.isResult = entries.files.contains(summaryFileName) && entries.files.contains(studyFileName);
    for (const std::string& inner : entries.folders)
        listing.folders.push_back(folder / inner);
    std::set<std::pair<std::string, std::string_view>> stems;
    for (const std::string& file : entries.files) {
        const FileName name = parseFileName(folder / file);
        const bool isTable = name.kind <= FileKind::Side;
        // A file that was unpacked comes before its packed twin, which then counts for nothing.
        if (isTable && !stems.emplace(name.prefix, name.ending).second && name.isPacked)
            continue;
        listing.files[name.kind].push_back(folder / file);
        if (isTable)
            listing.byKey[name.key()].push_back({folder / file, name});
    }
    return listing;
}

} // namespace seedbed
