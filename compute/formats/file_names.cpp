#include "compute/formats/file_names.h"

#include "compute/core/text.h"
#include "compute/files/input_tree.h"

#include <array>
#include <charconv>

namespace seedbed {
namespace {

void splitEnding(FileName& name) {
    using enum FileKind;
    using Ending = std::pair<std::string_view, FileKind>;
    constexpr std::array endings{Ending{"hits", Hits},
                                 Ending{"spacepoint", SpacePoints},
                                 Ending{"spacepoints", SpacePoints},
                                 Ending{"spacepoints_pixel", SpacePoints},
                                 Ending{"spacepoints_strip", SpacePoints},
                                 Ending{"detectors", Geometry},
                                 Ending{"geometry", Geometry},
                                 Ending{"truth", Side},
                                 Ending{"particles", Side},
                                 Ending{"particles_initial", Side},
                                 Ending{"particles_simulated", Side},
                                 Ending{"particles_simulation", Side},
                                 Ending{"particles_final", Side},
                                 Ending{"cells", Side},
                                 Ending{"measurements", Side},
                                 Ending{"measurement-simhit-map", Side},
                                 Ending{"seed", Side},
                                 Ending{"seeds", Side},
                                 Ending{"tracks", Side},
                                 Ending{"layer-volumes", Side},
                                 Ending{"surface-grids", Side},
                                 Ending{"surface_grids", Side},
                                 Ending{"material", Side},
                                 Ending{"material_maps", Side},
                                 Ending{"blacklist_hits", Side},
                                 Ending{"timing", Side},
                                 Ending{"summary", Side}};
    const std::string stem = name.prefix;
    for (const auto& [ending, kind] : endings) {
        if (!stem.ends_with(ending) || ending.size() <= name.ending.size())
            continue;
        // "hits_with_truth.csv" holds hits, whatever it ends in.
        if (std::string prefix = stem.substr(0, stem.size() - ending.size());
            prefix.find("hits") == std::string::npos) {
            name.prefix = std::move(prefix);
            name.ending = ending;
            name.kind = kind;
        }
    }
}

/// ColliderML names the table in the middle: "ttbar.v1.reco.tracker_hits.events0-9",
/// "ttbar.v1.truth.particles.events0-9".
bool splitColliderMlName(FileName& name) {
    const std::string stem = name.prefix;
    const std::size_t level = std::min(stem.find(".reco."), stem.find(".truth.")), events = stem.rfind(".events");
    if (events == std::string::npos || level >= events)
        return false;
    const std::string table = stem.substr(level, events - level);
    name.isColliderMl = true;
    name.kind = table.ends_with(".tracker_hits") ? FileKind::Hits : FileKind::Side;
    if (name.kind == FileKind::Hits || table.ends_with(".particles")) {
        name.prefix = stem.substr(0, level) + stem.substr(events);
        name.ending = name.kind == FileKind::Hits ? "hits" : "particles";
    }
    return true;
}

} // namespace

FileName parseFileName(const std::filesystem::path& path) {
    std::filesystem::path plain = lowerCase(path.filename().string());
    const bool isPacked = plain.extension() == ".gz" || plain.extension() == ".zst";
    if (isPacked)
        plain = plain.stem();
    const std::string extension = plain.extension().string();
    FileName name{.prefix = plain.stem().string(), .isJson = extension == ".json", .isPacked = isPacked};
    if (extension == ".parquet" || extension == ".pq")
        name.format = FileFormat::Parquet;
    else if (extension == ".root")
        name.format = FileFormat::Root;
    else if (isArchiveName(path))
        name.kind = FileKind::Archive;
    if (name.prefix.starts_with('.') ||
        !(name.format != FileFormat::Text || name.isJson || extension == ".csv" || extension == ".tsv"))
        return name;
    name.kind = FileKind::Table;
    // ACTS writes these beside its hits, with the algorithm's name last.
    if (name.format == FileFormat::Root &&
        (name.prefix.starts_with("performance_") || name.prefix.starts_with("tracksummary")))
        name.kind = FileKind::Side;
    else if (name.format != FileFormat::Parquet || !splitColliderMlName(name))
        splitEnding(name);
    return name;
}

std::optional<std::uint64_t> FileName::eventNumber() const {
    constexpr std::string_view digits = "0123456789";
    std::size_t first = prefix.find_first_of(digits, prefix.find("event"));
    if (const std::size_t last = prefix.find_last_of(digits);
        first == std::string_view::npos && last != std::string_view::npos)
        first = prefix.find_last_not_of(digits, last) + 1;
    std::uint64_t number = 0;
    if (first == std::string_view::npos ||
        std::from_chars(&prefix[first], prefix.data() + prefix.size(), number).ec != std::errc())
        return std::nullopt;
    return number;
}

} // namespace seedbed
