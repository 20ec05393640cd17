#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace seedbed {

/// Rows of a Parquet file, from `first` up to but not including `end`.
struct EntryRange {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
};

/// Some of the events of files that are too large to read at once.
struct FilePiece {
    std::uint64_t firstEvent = 0;
    std::uint64_t lastEvent = 0;
    std::map<std::filesystem::path, std::vector<EntryRange>> entries; ///< that hold them, in the files that are cut
    std::uint64_t bytes = 0;                                          ///< about so many, once decoded
    bool isFirst = false;

    bool holds(std::uint64_t event) const { return firstEvent <= event && event <= lastEvent; }
};

/// A file of hits, and the files beside it that tell of the same events. A path is empty where there is none.
struct HitSource {
    std::filesystem::path hits;
    std::filesystem::path truth;
    std::filesystem::path particles;
    std::filesystem::path tracks;  ///< in place of particles, if it turns out to list the true ones
    std::filesystem::path simHits; ///< for ACTS's measurements and space points
    std::filesystem::path simHitMap;
    std::set<std::filesystem::path> named;  ///< side files that the user named, which are used or refused
    std::set<std::filesystem::path> shared; ///< side files that also tell of other sources' events
    bool isJson = false;
    std::optional<std::uint64_t> eventNumber; ///< from the name
    std::optional<FilePiece> piece;
};

/// Every file that reading the source may open, with its hits first.
inline std::vector<std::filesystem::path> filesOf(const HitSource& source) {
    std::vector files{source.hits, source.truth, source.particles, source.tracks, source.simHits, source.simHitMap};
    std::erase(files, std::filesystem::path());
    return files;
}

} // namespace seedbed
