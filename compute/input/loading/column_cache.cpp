#include "compute/input/loading/column_cache.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/core/machine.h"
#include "compute/input/archives/extras.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <span>
#include <vector>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

/// An entry is its records, then one of these for each in falling order, so that any is found from the file's end.
struct RecordIndex {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::array<char, 32> checksum{};
};

/// Any change to the program may change what a file is read as, or how it is packed.
const std::string& thisBuild() {
    static const std::string build = [] {
        std::error_code unknown;
        const fs::path program = fileOfThisCode();
        return fmt::format("{} {} {}", version(), fs::file_size(program, unknown),
                           fs::last_write_time(program, unknown).time_since_epoch().count());
    }();
    return build;
}

std::array<char, 32> checksumOfRecord(std::size_t record, std::string_view bytes) {
    std::array<char, 32> digits{};
    checksum(fmt::format("{} {}", record, checksum(bytes))).copy(digits.data(), digits.size());
    return digits;
}

struct CachedFile {
    fs::path path;
    std::uint64_t bytes = 0;
    fs::file_time_type used;
};

std::vector<CachedFile> cachedFilesByAge(const fs::path& folder) {
    std::vector<CachedFile> files;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator(); entry.increment(failure)) {
        std::error_code gone;
        CachedFile file{entry->path(), entry->file_size(gone)};
        if (!gone)
            file.used = entry->last_write_time(gone);
        if (!gone)
            files.push_back(std::move(file));
    }
    std::ranges::sort(files, {}, &CachedFile::used);
    return files;
}

} // namespace

ColumnCache::ColumnCache(fs::path folder, std::uint64_t limitBytes)
    : m_folder(std::move(folder)),
      m_limitBytes(m_folder.empty() ? 0 : limitBytes),
      m_opened(fs::file_time_type::clock::now()) {}

fs::path ColumnCache::pathOf(std::string_view key) const {
    return m_folder / checksum(fmt::format("{}\n{}", thisBuild(), key));
}

std::optional<std::string> ColumnCache::read(std::string_view key, std::size_t record) const {
    if (m_limitBytes == 0)
        return std::nullopt;
    const fs::path path = pathOf(key);
    std::ifstream file(path, std::ios::binary);
    RecordIndex index;
    file.seekg(-static_cast<std::streamoff>((record + 1) * sizeof index), std::ios::end);
    const std::uint64_t indexOffset = file.tellg();
    if (!file.read(reinterpret_cast<char*>(&index), sizeof index) || index.offset > indexOffset ||
        index.size > indexOffset - index.offset)
        return std::nullopt;
    std::string bytes(index.size, '\0');
    if (!file.seekg(index.offset).read(bytes.data(), index.size) || checksumOfRecord(record, bytes) != index.checksum)
        return std::nullopt;
    std::error_code readOnly;
    fs::last_write_time(path, fs::file_time_type::clock::now(), readOnly);
    return bytes;
}

void ColumnCache::write(std::string_view key, std::uint64_t roughBytes, std::size_t recordCount,
                        const std::function<std::string(std::size_t)>& record) try {
    constexpr std::uint64_t diskBlock = 4096;
    if (!reserve(roughBytes + diskBlock))
        return;
    const fs::path path = pathOf(key);
    writeFile(path, [&](const ByteSink& append) {
        std::vector<RecordIndex> indices(recordCount);
        for (std::uint64_t i = 0, offset = 0; i < recordCount; ++i) {
            const std::string bytes = record(i);
            indices[recordCount - 1 - i] = {offset, bytes.size(), checksumOfRecord(i, bytes)};
            append(bytes);
            offset += bytes.size();
        }
        append({reinterpret_cast<const char*>(indices.data()), std::span(indices).size_bytes()});
    });
    std::error_code gone; // the file system's own clock is coarser, and may put it before m_opened
    fs::last_write_time(path, fs::file_time_type::clock::now(), gone);
} catch (const Error&) {
    const std::scoped_lock lock(m_roomMutex);
    m_full = true;
}

bool ColumnCache::reserve(std::uint64_t bytes) {
    const std::scoped_lock lock(m_roomMutex);
    if (m_full || bytes > m_limitBytes)
        return false;
    if (bytes > m_room) {
        // Other runs write here too, so take the room a little at a time.
        m_room = makeRoom(std::max(bytes, m_limitBytes / 32));
        m_full = bytes > m_room;
    }
    if (!m_full)
        m_room -= bytes;
    return !m_full;
}

std::uint64_t ColumnCache::makeRoom(std::uint64_t wanted) const {
    constexpr std::uint64_t diskLeftFree = std::uint64_t{2} << 30;
    std::error_code failure;
    fs::create_directories(m_folder, failure);
    const std::uint64_t available = fs::space(m_folder, failure).available;
    if (failure)
        return 0;
    const std::vector<CachedFile> files = cachedFilesByAge(m_folder);
    std::uint64_t used = 0;
    for (const CachedFile& file : files)
        used += file.bytes;
    const std::uint64_t limit = std::min(m_limitBytes, std::max(used + available, diskLeftFree) - diskLeftFree);
    for (const CachedFile& file : files)
        if (used + wanted > limit && file.used < m_opened && fs::remove(file.path, failure))
            used -= file.bytes;
    return std::min(wanted, limit - std::min(used, limit));
}

} // namespace seedbed
