#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

// The file system as input sees it: an archive is a folder, so "data.zip/train/hits.csv" is a path like any other.

namespace seedbed {

constexpr int deepestArchive = 3;

/// Whether the name ends as a zip or tar file's does.
bool isArchiveName(const std::filesystem::path& path);

/// A path into a damaged archive or into memory counts as there, so that reading it tells what is wrong.
bool inputExists(const std::filesystem::path& path);

/// Whether it is a folder or an archive. Throws InputError if it lies in a damaged archive.
bool isInputFolder(const std::filesystem::path& path);

struct FolderEntries {
    std::set<std::string> files; ///< archives among them
    std::set<std::string> folders;
    std::vector<std::string> warnings;
};

/// Leaves out hidden names and what macOS adds to archives. Throws InputError for a damaged archive.
FolderEntries listInputFolder(const std::filesystem::path& folder);

/// A file's bytes as they are stored. An archive of one file stands for that file.
std::string readInput(const std::filesystem::path& path);

/// Changes whenever the file does, or the archive that holds it. It is empty for a pipe or a file that is not there.
std::string stampOf(const std::filesystem::path& path);

} // namespace seedbed
