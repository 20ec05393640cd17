#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace seedbed {

/// A folder's hits are its files of the first of these kinds that it has.
enum class FileKind { Hits, SpacePoints, Table, Geometry, Side, Archive, Other };

/// Of these too it takes the first, since the others are likely to be copies. JSON is text.
enum class FileFormat { Text, Parquet, Root };

/// What a file can be to a file of hits.
enum class SideRole { Truth, Particles, Tracks, SimHits, SimHitMap, Measurements };

/// The endings of files with this role, the best first.
std::span<const std::string_view> endingsOf(SideRole role);

/// What a name tells. "Event7-hits.csv.gz" has the prefix "event7-" and the ending "hits", and "hits_7.csv" the prefix
/// "_7".
struct FileName {
    std::string prefix;
    std::string_view ending;
    FileKind kind = FileKind::Other;
    FileFormat format = FileFormat::Text;
    bool isJson = false;
    bool isPacked = false;
    bool isColliderMl = false;

    /// The prefix without stray punctuation, which files of the same events share.
    std::string key() const;
    bool has(SideRole role) const;
    /// The number after "event", or else the last in the prefix.
    std::optional<std::uint64_t> eventNumber() const;
};

/// ColliderML's files are named by their folder too.
FileName parseFileName(const std::filesystem::path& path);

/// Truth, particles or tracks, if the name says so.
std::optional<SideRole> roleByName(const FileName& name);
/// Whether a table beside the hits is worth a look, as "hits_truth.csv" and "mc.csv" are.
bool hintsAtTruth(const FileName& name);

} // namespace seedbed
