#include "compute/input/experiments/file_names.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/paths.h"
#include "compute/input/archives/input_tree.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

namespace seedbed {
namespace {

struct NameEnding {
    std::string_view text;
    FileKind kind;
    bool mayBeNumbered = false; ///< as in "hits_7"; but "seed_7" could be anything
};

constexpr std::array nameEndings = [] {
    using enum FileKind;
    return std::to_array<NameEnding>({{"hits", Hits, true},
                                      {"simhits", Hits, true},
                                      {"tracker_hits", Hits, true},
                                      {"spacepoint", SpacePoints, true},
                                      {"spacepoints", SpacePoints, true},
                                      {"spacepoints_pixel", SpacePoints},
                                      {"spacepoints_strip", SpacePoints},
                                      {"detectors", Geometry},
                                      {"geometry", Geometry},
                                      {"truth", Side, true},
                                      {"particles", Side, true},
                                      {"particles_initial", Side, true},
                                      {"particles_simulated", Side, true},
                                      {"particles_simulation", Side, true},
                                      {"particles_final", Side, true},
                                      {"cells", Side},
                                      {"measurements", Side, true},
                                      {"measurement-simhit-map", Side},
                                      {"seed", Side},
                                      {"seeds", Side},
                                      {"tracks", Side, true},
                                      {"tracks_ckf", Side},
                                      {"tracks_ambi", Side},
                                      {"track_parameters_ckf", Side},
                                      {"track_parameters_ambi", Side},
                                      {"calo_hits", Side, true},
                                      {"layer-volumes", Side},
                                      {"surface-grids", Side},
                                      {"surface_grids", Side},
                                      {"material", Side},
                                      {"material_maps", Side},
                                      {"blacklist_hits", Side},
                                      {"timing", Side},
                                      {"summary", Side}});
}();

constexpr std::string_view namePunctuation = "-_. ";

/// "hits" from "hits_7", "hits-event7" and "hits_000-999".
std::string_view withoutLastNumbers(std::string_view stem) {
    const auto trim = [&](std::string_view letters) { stem = stem.substr(0, stem.find_last_not_of(letters) + 1); };
    while (!stem.empty() && stem.back() >= '0' && stem.back() <= '9') {
        trim("0123456789");
        trim(namePunctuation);
        for (const std::string_view word : {"events", "event", "evt", "ev", "run", "job", "part", "batch"})
            stem.remove_suffix(stem.ends_with(word) ? word.size() : 0);
        trim(namePunctuation);
    }
    return stem;
}

void splitEnding(FileName& name) {
    const std::string whole = name.prefix;
    const std::string_view stem = withoutLastNumbers(whole);
    for (const auto& [ending, kind, mayBeNumbered] : nameEndings) {
        if (!stem.ends_with(ending) || ending.size() <= name.ending.size() || (stem != whole && !mayBeNumbered))
            continue;
        // "hits_with_truth.csv" holds hits, whatever it ends in.
        if (const std::string_view start = stem.substr(0, stem.size() - ending.size());
            start.find("hits") == std::string::npos) {
            name.prefix = std::string(start) + whole.substr(stem.size());
            name.ending = ending;
            name.kind = kind;
        }
    }
}

/// ColliderML's release names the table in the folder: "ttbar_pu0_particles/train-00000-of-01000".
bool splitColliderMlFolder(FileName& name, const std::string& folder) {
    FileName table{.prefix = folder};
    splitEnding(table);
    constexpr std::array<std::string_view, 4> tables{"tracker_hits", "particles", "tracks", "calo_hits"};
    if (name.prefix.find("-of-") == std::string::npos || std::ranges::find(tables, table.ending) == tables.end())
        return false;
    name.prefix = table.prefix + name.prefix;
    name.ending = table.ending;
    name.kind = table.kind;
    name.isColliderMl = true;
    return true;
}

/// Its earlier files name the table in the middle: "ttbar.v1.reco.tracker_hits.events0-9",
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
    std::filesystem::path plain = lowerCase(path.filename().string()) + (isInMemory(path) ? ".csv" : "");
    constexpr std::array packings{".gz", ".zst", ".xz", ".bz2"};
    const bool isPacked = std::ranges::find(packings, plain.extension()) != packings.end();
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
    else if (name.format != FileFormat::Parquet ||
             !(splitColliderMlName(name) ||
               splitColliderMlFolder(name, lowerCase(path.parent_path().filename().string()))))
        splitEnding(name);
    name.isColliderMl = name.isColliderMl || (name.format == FileFormat::Parquet && name.ending == "tracker_hits");
    return name;
}

std::span<const std::string_view> endingsOf(SideRole role) {
    // ACTS's "particles" are the generator's, without the secondaries that the others have.
    static const std::array<std::vector<std::string_view>, 6> endings{
        {{"truth"},
         {"particles_initial", "particles_simulated", "particles_simulation", "particles"},
         {"tracks"},
         {"hits", "simhits"},
         {"measurement-simhit-map"},
         {"measurements"}}};
    return endings[static_cast<std::size_t>(role)];
}

std::optional<SideRole> roleByName(const FileName& name) {
    for (const SideRole role : {SideRole::Truth, SideRole::Particles, SideRole::Tracks})
        if (name.has(role))
            return role;
    return std::nullopt;
}

bool hintsAtTruth(const FileName& name) {
    return name.kind == FileKind::Table && name.format == FileFormat::Text && !name.isJson &&
           containsAny(name.prefix, {"particle", "truth", "true", "label", "mc", "gen"});
}

std::string FileName::key() const {
    std::string key;
    bool betweenWords = false;
    for (const char letter : prefix) {
        const bool inWord = namePunctuation.find(letter) == std::string_view::npos;
        if (inWord)
            key.append(betweenWords && !key.empty() ? "_" : "").push_back(letter);
        betweenWords = !inWord;
    }
    return key;
}

bool FileName::has(SideRole role) const {
    return std::ranges::find(endingsOf(role), ending) != endingsOf(role).end();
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
