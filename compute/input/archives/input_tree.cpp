#include "compute/input/archives/input_tree.h"

#include "compute/base/core/files.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/paths.h"
#include "compute/input/archives/archive.h"
#include "compute/input/archives/size_limits.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

struct OpenArchive {
    std::shared_ptr<const Archive> archive;
    std::uint64_t bytesKept = 0;
};

/// Listing an archive costs as much as reading it, so those last used stay open. So does the error of a damaged one.
class ArchiveCache {
public:
    std::shared_ptr<const Archive> get(const fs::path& path, const std::function<OpenArchive()>& open) {
        const std::shared_ptr<Entry> entry = entryFor(path.string() + '\n' + stampOf(path));
        const std::scoped_lock lock(entry->opening);
        if (entry->failure)
            throw InputError(*entry->failure);
        try {
            if (!entry->archive) {
                OpenArchive opened = open();
                entry->archive = std::move(opened.archive);
                entry->bytesKept = opened.bytesKept;
            }
        } catch (const InputError& error) {
            entry->failure = error;
            throw;
        }
        return entry->archive;
    }

private:
    struct Entry {
        std::string key;
        std::mutex opening;
        std::shared_ptr<const Archive> archive;
        std::optional<InputError> failure;
        std::atomic<std::uint64_t> bytesKept = 0;
    };

    std::shared_ptr<Entry> entryFor(const std::string& key) {
        constexpr std::size_t mostOpen = 64;
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find(m_entries, key, &Entry::key);
        if (found == m_entries.end())
            m_entries.emplace_front(std::make_shared<Entry>())->key = key;
        else
            m_entries.splice(m_entries.begin(), m_entries, found);
        std::size_t count = 0;
        std::uint64_t bytes = 0;
        std::erase_if(m_entries, [&](const std::shared_ptr<Entry>& entry) {
            bytes += entry->bytesKept;
            ++count;
            return count > mostOpen || (count > deepestArchive && bytes > hostMemoryBytes() / 8);
        });
        return m_entries.front();
    }

    std::mutex m_mutex;
    std::list<std::shared_ptr<Entry>> m_entries; ///< the latest first
};

/// A path as an archive and a path in it, which is empty for the archive itself. Outside archives it has neither.
struct InArchive {
    std::shared_ptr<const Archive> archive;
    std::string path;

    bool isFile() const { return archive->members().contains(path); }
    std::string prefix() const { return path.empty() ? path : path + '/'; }

    bool isFolder() const {
        const auto next = archive->members().lower_bound(prefix());
        return path.empty() || (next != archive->members().end() && next->first.starts_with(prefix()));
    }

    std::string read(const Place& place) const {
        if (!isFile())
            throw InputError(place, "there is no such file in the archive", "Check the path");
        const Archive::Member& member = archive->members().at(path);
        requireFileSize(member.size, place);
        return archive->read(member, place);
    }
};

OpenArchive openArchive(const fs::path& path, const InArchive& within) {
    OpenFile file = within.archive ? OpenFile::holding(within.read({path.string()}), path) : OpenFile::forReading(path);
    const std::uint64_t held = within.archive ? file.size() : 0;
    const bool isZip = file.read(0, 4) == "PK\3\4" || lowerCase(path.string()).ends_with(".zip");
    std::shared_ptr<const Archive> archive = isZip ? openZip(file) : openTar(std::move(file), hostMemoryBytes() / 16);
    const std::uint64_t kept = held + archive->mostBytesKept();
    return {std::move(archive), kept};
}

InArchive locateInArchive(const fs::path& path) {
    static ArchiveCache cache;
    InArchive found;
    fs::path walked;
    int depth = 0;
    for (const fs::path& part : path) {
        walked /= part;
        if (found.archive && !part.empty() && part != ".")
            found.path = found.prefix() + part.string();
        if (std::error_code absent;
            !isArchiveName(part) || !(found.archive ? found.isFile() : fs::is_regular_file(walked, absent)))
            continue;
        if (++depth > deepestArchive)
            throw InputError({walked.string()},
                             fmt::format("is past the limit of {} archives within each other", deepestArchive),
                             "Unpack the outer one");
        found = {cache.get(walked, [&] { return openArchive(walked, found); })};
    }
    return found;
}

bool isLitter(std::string_view name) {
    return name.starts_with('.') || name == "__MACOSX";
}

FolderEntries listArchiveFolder(const InArchive& folder) {
    FolderEntries entries;
    const Archive::Members& members = folder.archive->members();
    const std::string prefix = folder.prefix();
    for (auto member = members.lower_bound(prefix); member != members.end() && member->first.starts_with(prefix);) {
        const std::size_t slash = member->first.find('/', prefix.size());
        const std::string name = member->first.substr(prefix.size(), slash - prefix.size());
        (slash == std::string::npos ? entries.files : entries.folders).insert(name);
        constexpr char pastSlash = '/' + 1;
        member = slash == std::string::npos ? std::next(member) : members.lower_bound(prefix + name + pastSlash);
    }
    if (std::string warning = folder.path.empty() ? folder.archive->warning() : ""; !warning.empty())
        entries.warnings.push_back(std::move(warning));
    return entries;
}

FolderEntries listDiskFolder(const fs::path& folder) {
    FolderEntries entries;
    std::error_code error, absent;
    for (fs::directory_iterator file(folder.empty() ? "." : folder, error); !error && file != fs::end(file);
         file.increment(error))
        (file->is_directory(absent) ? entries.folders : entries.files).insert(file->path().filename());
    if (error)
        entries.warnings.push_back(fmt::format("{} cannot be listed ({}).", folder.string(), error.message()));
    return entries;
}

std::string onlyMember(const Archive& archive, const Place& place) {
    std::vector<std::string> paths;
    for (const auto& [path, member] : archive.members())
        if (std::ranges::none_of(fs::path(path), [](const fs::path& part) { return isLitter(part.native()); }))
            paths.push_back(path);
    if (paths.size() != 1)
        throw InputError(place, fmt::format("is an archive of {}, where one is needed", counted(paths.size(), "file")),
                         fmt::format("Name it, as in {}/{}", place.file, paths.empty() ? "FILE" : paths.front()));
    return paths.front();
}

} // namespace

bool isArchiveName(const fs::path& path) {
    constexpr std::array endings{".zip", ".tar", ".tar.gz", ".tgz", ".tar.zst", ".tzst", ".tar.xz", ".tar.bz2"};
    const std::string name = lowerCase(path.native());
    return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

bool inputExists(const fs::path& path) try {
    if (std::error_code absent; isInMemory(path) || fs::exists(path, absent))
        return true;
    const InArchive found = locateInArchive(path);
    return found.archive && (found.isFile() || found.isFolder());
} catch (const InputError&) {
    return true;
}

bool isInputFolder(const fs::path& path) {
    if (std::error_code absent; fs::is_directory(path, absent))
        return true;
    const InArchive found = locateInArchive(path);
    return found.archive && found.isFolder();
}

FolderEntries listInputFolder(const fs::path& folder) {
    if (isInMemory(folder))
        return {};
    const InArchive found = locateInArchive(folder);
    FolderEntries entries = found.archive ? listArchiveFolder(found) : listDiskFolder(folder);
    std::erase_if(entries.files, isLitter);
    std::erase_if(entries.folders, isLitter);
    return entries;
}

std::string readInput(const fs::path& path) {
    const Place place{path.string()};
    if (isInMemory(path))
        throw InputError(place, "is a table in memory, where a file is needed", "Write it as CSV, and name that file");
    if (InArchive found = locateInArchive(path); found.archive) {
        if (found.path.empty())
            found.path = onlyMember(*found.archive, place);
        return found.read(place);
    }
    std::error_code noSize;
    if (const std::uintmax_t size = fs::file_size(path, noSize); !noSize)
        requireFileSize(size, place);
    return readFile(path);
}

std::string stampOf(const fs::path& path) {
    struct stat status{};
    fs::path stored = path;
    // A path that goes on past a file leads into an archive.
    while (stat(stored.c_str(), &status) != 0) {
        if (errno != ENOTDIR)
            return {};
        stored = stored.parent_path();
    }
    if (!S_ISREG(status.st_mode))
        return {};
    return fmt::format("{} {}.{:09} {}.{:09} {}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                       status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_ino);
}

} // namespace seedbed
