#include "compute/io/input_files.h"

#include "compute/core/error.h"
#include "compute/core/files.h"
#include "compute/core/text.h"
#include "compute/io/csv_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

constexpr int deepestFolder = 16;

/// A folder's hits are its files of the first of these kinds that it has.
enum class FileKind { Hits, SpacePoints, Table, Geometry, Side, Other };

/// "Event7-hits.csv.gz" has the prefix "event7-" and the ending "hits".
struct FileName {
    std::string prefix;
    std::string_view ending;
    FileKind kind = FileKind::Other;
    bool isJson = false;
};

FileName parseFileName(const fs::path& path) {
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
                                 Ending{"summary", Side}};
    fs::path plain = lowerCase(path.filename().string());
    if (plain.extension() == ".gz")
        plain = plain.stem();
    const std::string stem = plain.stem().string(), extension = plain.extension().string();
    FileName name{.prefix = stem, .kind = Table, .isJson = extension == ".json"};
    if (stem.starts_with('.') || !(name.isJson || extension == ".csv" || extension == ".tsv"))
        name.kind = Other;
    for (const auto& [ending, kind] : endings) {
        // "hits_with_truth.csv" holds hits, whatever it ends in.
        if (name.kind != Other && stem.ends_with(ending) && ending.size() > name.ending.size() &&
            stem.substr(0, stem.size() - ending.size()).find("hits") == std::string::npos)
            name = {stem.substr(0, stem.size() - ending.size()), ending, kind, name.isJson};
    }
    return name;
}

/// The number after "event", or else the last in the name.
std::optional<std::uint64_t> eventNumberIn(std::string_view prefix) {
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

struct Listing {
    std::map<FileKind, std::vector<fs::path>> files;
    std::map<std::string, fs::path> byStem;
    std::vector<fs::path> folders;
};

/// "two_tracks.csv" is named as a side file, but belongs to no other file and has positions.
bool holdsHitsAfterAll(const fs::path& path, const Listing& folder) {
    const FileName name = parseFileName(path);
    if (name.isJson || folder.byStem.contains(name.prefix + "hits"))
        return false;
    try {
        const CsvFile file(path);
        return file.has("x") && file.has("y") && file.has("z");
    } catch (const InputError&) {
        return false;
    }
}

class FileSearch {
public:
    InputFiles run(std::span<const std::string> paths) {
        for (const fs::path path : paths) {
            std::error_code error;
            if (!fs::exists(path, error))
                throw InputError({path.string()}, error ? error.message() : "there is no such file or folder",
                                 "Check the path");
            if (fs::is_directory(path, error))
                addFolder(path, 0);
            else
                addNamedFile(path);
        }
        if (m_found.sources.empty() && m_named.empty() && m_beside.empty())
            throw nothingFound(paths.front());
        chooseGeometry();
        if (!m_unread.empty())
            m_found.warnings.push_back(
                fmt::format("Did not read {} beside the hits, such as {}. Name a file to read it.",
                            counted(m_unread.size(), "other table"), m_unread.front().string()));
        return std::move(m_found);
    }

private:
    const Listing& list(const fs::path& folder) {
        const auto [entry, isNew] = m_listings.try_emplace(folder);
        Listing& listing = entry->second;
        if (!isNew)
            return listing;
        std::error_code error;
        std::set<fs::path> names;
        for (fs::directory_iterator file(folder.empty() ? "." : folder, error); !error && file != fs::end(file);
             file.increment(error))
            names.insert(file->path().filename());
        if (error)
            m_found.warnings.push_back(fmt::format("{} cannot be listed ({}).", folder.string(), error.message()));
        for (const fs::path& file : names) {
            if (file.native().starts_with('.'))
                continue;
            const FileName name = parseFileName(file);
            // A file that was unpacked comes before its packed twin, which then counts for nothing.
            if (fs::is_directory(folder / file, error))
                listing.folders.push_back(folder / file);
            else if (name.kind == FileKind::Other ||
                     listing.byStem.try_emplace(name.prefix + std::string(name.ending), folder / file).second ||
                     file.extension() != ".gz")
                listing.files[name.kind].push_back(folder / file);
        }
        return listing;
    }

    void addFolder(const fs::path& folder, int depth) {
        if (depth > deepestFolder)
            throw InputError({folder.string()}, fmt::format("lies more than {} folders deep", deepestFolder),
                             "Name a folder nearer to it");
        const Listing& listing = list(folder);
        std::error_code ignored;
        if ((depth > 0 && isResultFolder(folder)) || !m_seen.insert(fs::canonical(folder, ignored)).second)
            return;
        for (const auto& [kind, files] : listing.files) {
            if (kind <= FileKind::Table && kind == listing.files.begin()->first)
                std::ranges::for_each(files, [&](const fs::path& file) { addSource(file); });
            else if (kind <= FileKind::Table)
                m_unread.insert(m_unread.end(), files.begin(), files.end());
            else if (kind == FileKind::Geometry)
                m_beside.insert(files.begin(), files.end());
            else if (m_firstPassedOver.empty() || (kind == FileKind::Other && files.front().extension() != ".md"))
                m_firstPassedOver = files.front();
        }
        if (!listing.files.contains(FileKind::Hits) && !listing.files.contains(FileKind::SpacePoints) &&
            listing.files.contains(FileKind::Side))
            for (const fs::path& file : listing.files.at(FileKind::Side))
                if (holdsHitsAfterAll(file, listing))
                    addSource(file);
        for (const fs::path& inner : listing.folders)
            addFolder(inner, depth + 1);
    }

    void addNamedFile(const fs::path& path) {
        const FileKind kind = parseFileName(path).kind;
        if (kind == FileKind::Geometry)
            m_named.insert(path);
        else if (kind == FileKind::Side && !holdsHitsAfterAll(path, list(path.parent_path())))
            m_firstPassedOver = path;
        else
            addSource(path);
    }

    void addSource(const fs::path& path) {
        std::error_code noRealPath;
        if (const fs::path real = fs::canonical(path.parent_path() / ".", noRealPath) / path.filename();
            !noRealPath && !m_seen.insert(real).second)
            return;
        const FileName name = parseFileName(path);
        const Listing& listing = list(path.parent_path());
        const auto beside = [&](std::initializer_list<const char*> endings) {
            for (const char* ending : endings)
                if (const auto found = listing.byStem.find(name.prefix + ending);
                    found != listing.byStem.end() && found->second != path)
                    return found->second;
            return fs::path();
        };
        HitSource source{.hits = path,
                         .truth = beside({"truth"}),
                         .particles = beside({"particles_initial", "particles", "particles_simulated"}),
                         .isJson = name.isJson,
                         .eventNumber = eventNumberIn(name.prefix)};
        if (name.kind == FileKind::SpacePoints) {
            source.simHits = beside({"hits"});
            source.simHitMap = beside({"measurement-simhit-map"});
        }
        m_found.sources.push_back(std::move(source));
        if (const auto geometry = listing.byStem.find("detectors"); geometry != listing.byStem.end())
            m_beside.insert(geometry->second);
    }

    void chooseGeometry() {
        const std::set<fs::path>& candidates = m_named.empty() ? m_beside : m_named;
        if (!candidates.empty())
            m_found.geometry = *candidates.begin();
        if (candidates.size() > 1)
            m_found.warnings.push_back(fmt::format("Of {}, the default is {}. Choose another with input.detector.",
                                                   counted(candidates.size(), "geometry file"),
                                                   m_found.geometry.string()));
    }

    InputError nothingFound(const std::string& path) const {
        if (m_firstPassedOver.empty())
            return {{path}, "holds no files of hits", "Give a folder with CSV files, such as event000000001-hits.csv"};
        if (parseFileName(m_firstPassedOver).kind == FileKind::Side)
            return {{m_firstPassedOver.string()},
                    "is named as a side file, and no file of hits comes with it",
                    "Open the event's hits file, or rename this one if it holds hits"};
        return {{path},
                fmt::format("holds no CSV or JSON files of hits, only files such as {}",
                            m_firstPassedOver.filename().string()),
                "Unpack archives, write Parquet and ROOT files as CSV, or name a text file itself"};
    }

    InputFiles m_found;
    std::map<fs::path, Listing> m_listings;
    std::set<fs::path> m_seen;
    std::set<fs::path> m_named; ///< geometries
    std::set<fs::path> m_beside;
    std::vector<fs::path> m_unread;
    fs::path m_firstPassedOver;
};

} // namespace

InputFiles findInputFiles(std::span<const std::string> paths) {
    return FileSearch().run(paths);
}

} // namespace seedbed
