#pragma once

#include "compute/input/experiments/file_names.h"

#include <map>
#include <vector>

namespace seedbed {

struct NamedFile {
    std::filesystem::path path;
    FileName name = parseFileName(path);
};

/// What a folder or an archive holds, by what the names tell.
struct FolderListing {
    std::map<FileKind, std::vector<std::filesystem::path>> files;
    std::map<std::string, std::vector<NamedFile>> byKey; ///< the tables
    std::vector<std::filesystem::path> folders;
    bool isResult = false;

    std::span<const std::filesystem::path> of(FileKind kind) const;
    /// The best file with this role and the key of `other`; empty if there is none.
    std::filesystem::path find(SideRole role, const NamedFile& other) const;
    /// Whether a file with this key may hold hits.
    bool hasHitsWith(const std::string& key) const;
};

/// Of files with one role, those with a better ending come first, and then those in the format of the hits.
std::pair<std::size_t, bool> rankAs(SideRole role, const FileName& file, const FileName& hits);

/// ACTS's measurements in the folder's first format; none if some event has only simulated hits.
std::vector<std::filesystem::path> measurementsOfAllEvents(const FolderListing& folder);

/// Lists each folder once.
class FolderListings {
public:
    /// Throws InputError for a damaged archive.
    const FolderListing& of(const std::filesystem::path& folder);

    std::vector<std::string> warnings;

private:
    std::map<std::filesystem::path, FolderListing> m_listings;
};

} // namespace seedbed
