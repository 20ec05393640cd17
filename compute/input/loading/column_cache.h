#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

namespace seedbed {

/// A folder of entries, each a list of records under a key. Any number of threads and processes may share it: an entry
/// appears whole, by a rename, and never changes. Nothing here fails; what is absent or damaged is a miss.
class ColumnCache {
public:
    /// A limit of 0, or no folder, turns it off.
    ColumnCache(std::filesystem::path folder, std::uint64_t limitBytes);

    std::optional<std::string> read(std::string_view key, std::size_t record) const;
    /// Keeps the entry if there is room, or if entries that have lain unused since this cache was opened can make
    /// some. So a data set larger than the cache keeps its first part there, and does not chase itself out.
    void write(std::string_view key, std::uint64_t roughBytes, std::size_t recordCount,
               const std::function<std::string(std::size_t)>& record);

private:
    std::filesystem::path pathOf(std::string_view key) const;
    bool reserve(std::uint64_t bytes);
    std::uint64_t makeRoom(std::uint64_t wanted) const;

    std::filesystem::path m_folder;
    std::uint64_t m_limitBytes;
    std::filesystem::file_time_type m_opened;
    std::mutex m_roomMutex;
    std::uint64_t m_room = 0; ///< what may be written before the folder is measured again
    bool m_full = false;
};

} // namespace seedbed
