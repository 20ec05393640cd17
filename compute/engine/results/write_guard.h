// The one check on all that is written where the user says. Single files pass it as a Destination, results as a
// StagedResult, and simulated events in saveExample().
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/archives/input_file.h"

#include <filesystem>
#include <optional>
#include <set>
#include <span>

namespace seedbed {

/// Knows what a piece of work reads. Its checks throw InputError, and see through links and into archives.
class WriteGuard {
public:
    /// For work that reads nothing.
    WriteGuard() = default;
    /// Protects every path among the settings, and the files that were read through them.
    explicit WriteGuard(const Study& study, std::span<const InputFile> read = {});

    /// Adds a file or folder that no setting names, such as the study's own file.
    void protect(const std::filesystem::path& path);

    /// Refuses to replace or remove an input, or a folder with one in it.
    void requireNoInput(const std::filesystem::path& path) const;
    /// Refuses that too, and a name under which the file would be read along with the input.
    void requireRoomForFile(const std::filesystem::path& file) const;
    /// Refuses a folder that would no longer open as it does, once a result stood in it.
    void requireRoomForResult(const std::filesystem::path& folder) const;

private:
    bool isSearched(const std::filesystem::path& folder) const;

    std::set<std::filesystem::path> m_inputs;
    std::set<std::filesystem::path> m_searched; ///< the folders that are opened as data, with all below them
    std::set<std::filesystem::path> m_beside;   ///< the folders of the data's files, where side files are looked for
};

/// One spelling of a path, which need not exist: absolute, with links followed and no closing slash.
std::filesystem::path fullPathOf(const std::filesystem::path& path);

/// A file in the folder or below it that opening the folder could read. Like that, it passes over results below it.
std::optional<std::filesystem::path> findDataFileIn(const std::filesystem::path& folder);

} // namespace seedbed
