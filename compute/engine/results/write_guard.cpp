#include "compute/engine/results/write_guard.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/experiments/file_names.h"
#include "compute/input/outside/result_paths.h"
#include "compute/stages/outside/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const fs::path& one, const fs::path& other) {
    std::error_code absent;
    return fs::equivalent(one, other, absent);
}

bool isAmong(const fs::path& path, const std::set<fs::path>& paths) {
    return std::ranges::any_of(paths, [&](const fs::path& other) { return isSameFile(path, other); });
}

/// The path itself, or the archive that it leads into.
fs::path storedFileOf(const fs::path& path) {
    std::error_code absent;
    for (fs::path part = fs::absolute(path); part.has_relative_path(); part = part.parent_path())
        if (isArchiveName(part) && fs::is_regular_file(part, absent))
            return part;
    return fs::absolute(path);
}

bool isHiddenName(const fs::path& path) {
    return path.filename().native().starts_with('.');
}

/// A file directly in the folder whose name says that it holds hits.
std::optional<fs::path> findHitsFileIn(const fs::path& folder) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent))
        if (const FileName name = parseFileName(entry);
            (name.kind < FileKind::Table || name.has(SideRole::Measurements)) && !entry.is_directory(absent))
            return entry.path();
    return std::nullopt;
}

/// What finds a file by its name: nothing, opening its folder, or also opening another file beside it.
enum class Reach { None, Folder, Beside };

Reach reachOf(const fs::path& file) {
    const FileName name = parseFileName(file);
    std::error_code absent;
    switch (isHiddenName(file) ? FileKind::Other : name.kind) {
    case FileKind::Other:
        return Reach::None;
    case FileKind::Table: // beside files that are named as hits, other JSON is left unread
        return name.isJson && findHitsFileIn(file.parent_path()) ? Reach::None : Reach::Folder;
    case FileKind::Side: { // one that is never read, such as an event's cells, is still part of the data
        using enum SideRole;
        const bool isRead = std::ranges::any_of(std::array{Truth, Particles, Tracks, SimHitMap, Measurements},
                                                [&](SideRole role) { return name.has(role); });
        return isRead || (!name.isJson && fs::exists(file, absent)) ? Reach::Beside : Reach::None;
    }
    default:
        return Reach::Beside;
    }
}

InputError spoiledFolder(const fs::path& folder, std::string_view why) {
    return {{folder.string()},
            fmt::format("{}, and with a result in it the folder would no longer open as that", why),
            fmt::format("Choose another, such as {}", (folder / "result").string())};
}

} // namespace

fs::path fullPathOf(const fs::path& path) {
    constexpr int mostLinks = 40; // as the kernel follows
    std::error_code unreachable;
    fs::path full = fs::absolute(path);
    // weakly_canonical stops at a link to what does not exist yet.
    for (int i = 0; i < mostLinks && fs::is_symlink(full, unreachable); ++i)
        full = full.parent_path() / fs::read_symlink(full, unreachable);
    const fs::path canonical = fs::weakly_canonical(full, unreachable);
    return ((unreachable ? full.lexically_normal() : canonical) / "").parent_path();
}

std::optional<fs::path> findDataFileIn(const fs::path& folder) {
    std::error_code failure, absent;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure);
         !failure && entry != fs::end(entry); entry.increment(failure)) {
        if (isHiddenName(*entry) || (entry->is_directory(absent) && isResultFolder(*entry)))
            entry.disable_recursion_pending();
        else if (!entry->is_directory(absent) && parseFileName(*entry).kind != FileKind::Other)
            return entry->path();
    }
    return std::nullopt;
}

WriteGuard::WriteGuard(const Study& study, std::span<const InputFile> read) {
    withEachPath(study, [this](const fs::path& path) {
        protect(path);
        return path;
    });
    const fs::path geometry = study[settings::inputDetector].value_or("");
    for (const InputFile& file : read) {
        const fs::path stored = storedFileOf(file.path);
        m_inputs.insert(stored);
        // Truth may lie in a twin of the hits' folder, where a result would hide it.
        if (std::error_code absent; parseFileName(file.path).kind != FileKind::Geometry &&
                                    fs::is_regular_file(stored, absent) && !isSameFile(stored, geometry))
            m_beside.insert(stored.parent_path());
    }
    for (const std::string& path : study[settings::inputPaths]) {
        if (path.empty() || isExample(path) || isInMemory(path))
            continue;
        if (std::error_code absent; fs::is_directory(path, absent))
            m_searched.insert(fs::absolute(path));
        else
            m_beside.insert(storedFileOf(path).parent_path());
    }
    for (const auto* setting : {&settings::inputSeeds, &settings::inputTracks}) {
        for (const std::string& path : outsidePaths(study, *setting)) {
            if (std::error_code absent; fs::is_directory(path, absent))
                m_searched.insert(fs::absolute(path));
            for (const fs::path& file : filesMatching(path))
                protect(file);
        }
    }
}

void WriteGuard::protect(const fs::path& path) {
    if (!path.empty())
        m_inputs.insert(storedFileOf(path));
}

void WriteGuard::requireNoInput(const fs::path& path) const {
    std::error_code absent;
    if (!fs::exists(path, absent))
        return;
    if (isAmong(path, m_inputs))
        throw InputError({path.string()}, "writing here would replace this input", "Choose another name or folder");
    if (!fs::is_directory(path, absent))
        return;
    for (const fs::path& input : m_inputs)
        for (fs::path above = fullPathOf(input); above.has_relative_path(); above = above.parent_path())
            if (isSameFile(above, path))
                throw InputError({input.string()}, fmt::format("writing {} would replace this input", path.string()),
                                 "Move it out of there, or choose another folder");
}

/// Whether opening the input looks into this folder. A link may lead into the input's folders, or out of them.
bool WriteGuard::isSearched(const fs::path& folder) const {
    for (fs::path above : {fullPathOf(folder), (fs::absolute(folder).lexically_normal() / "").parent_path()}) {
        while (!isAmong(above, m_searched) && above.has_relative_path() && !isHiddenName(above) &&
               !isResultFolder(above))
            above = above.parent_path();
        if (isAmong(above, m_searched))
            return true;
    }
    return false;
}

void WriteGuard::requireRoomForFile(const fs::path& file) const {
    requireNoInput(file);
    std::error_code absent;
    for (const fs::path& path : {fs::absolute(file), fullPathOf(file)}) {
        const fs::path folder = path.parent_path();
        const bool makesResult = path.filename() == studyFileName && fs::exists(folder / summaryFileName, absent);
        const Reach reach = makesResult ? Reach::Folder : reachOf(path);
        if ((reach != Reach::None && isSearched(folder)) || (reach == Reach::Beside && isAmong(folder, m_beside)))
            throw InputError({file.string()}, "a file of this name here counts as part of the input",
                             "Choose a place outside the input's folder");
    }
}

void WriteGuard::requireRoomForResult(const fs::path& folder) const {
    if (std::error_code absent; !fs::is_directory(folder, absent))
        return;
    if (isAmong(folder, m_searched))
        throw spoiledFolder(folder, "this is the input");
    if (isResultFolder(folder))
        return;
    if (isAmong(folder, m_beside))
        throw spoiledFolder(folder, "this holds the input");
    if (const auto data = isSearched(folder) ? findDataFileIn(folder) : findHitsFileIn(folder))
        throw spoiledFolder(folder, fmt::format("this holds data, such as {}", data->filename().string()));
}

} // namespace seedbed
