#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace seedbed {

/// A folder's hits are its files of the first of these kinds that it has.
enum class FileKind { Hits, SpacePoints, Table, Geometry, Side, Archive, Other };

/// Of these too it takes the first, since the others are likely to be copies. JSON is text.
enum class FileFormat { Text, Parquet, Root };

/// What a name tells. "Event7-hits.csv.gz" has the prefix "event7-" and the ending "hits".
struct FileName {
    std::string prefix;
    std::string_view ending;
    FileKind kind = FileKind::Other;
    FileFormat format = FileFormat::Text;
    bool isJson = false;
    bool isPacked = false;
    bool isColliderMl = false;

    /// The number after "event", or else the last in the prefix.
    std::optional<std::uint64_t> eventNumber() const;
};

FileName parseFileName(const std::filesystem::path& path);

} // namespace seedbed
