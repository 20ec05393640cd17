#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace seedbed {

/// A file of hits, and the files beside it that tell of the same event. A path is empty where there is none.
struct HitSource {
    std::filesystem::path hits;
    std::filesystem::path truth;
    std::filesystem::path particles;
    std::filesystem::path simHits; ///< for ACTS's space points
    std::filesystem::path simHitMap;
    bool isJson = false;
    std::optional<std::uint64_t> eventNumber; ///< from the name
};

struct InputFiles {
    std::vector<HitSource> sources;
    std::filesystem::path geometry; ///< one that was named, or else the one beside the hits
    std::vector<std::string> warnings;
};

/// Sorts files, and the files in folders and archives, by their names. Throws InputError if they hold neither hits nor
/// a geometry.
InputFiles findInputFiles(std::span<const std::string> paths);

/// Every file that reading the source may open, with its hits first.
std::vector<std::filesystem::path> filesOf(const HitSource& source);

} // namespace seedbed
