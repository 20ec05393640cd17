#include "compute/input/discovery/input_files.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/archives/foreign_formats.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/discovery/file_contents.h"
#include "compute/input/discovery/pairing.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

constexpr int deepestFolder = 16;

class FileSearch {
public:
    explicit FileSearch(const Study& study) : m_study(study) {}

    InputFiles run(std::span<const std::string> paths) {
        std::vector<NamedFile> files;
        for (const fs::path path : paths) {
            if (std::error_code error; !fs::exists(path, error) && !inputExists(path))
                throw InputError({path.string()}, error ? error.message() : "there is no such file or folder",
                                 "Check the path");
            if (!isArchiveName(path) && !isInputFolder(path))
                noteNamedFile(files.emplace_back(NamedFile{path}));
        }
        for (auto file = files.begin(); const fs::path path : paths) {
            if (file != files.end() && file->path == path)
                addNamedFile(*file++);
            else if (isArchiveName(path))
                addArchive(path, 0);
            else
                addFolder(path, 0);
        }
        if (m_found.sources.empty() && m_named.empty() && m_beside.empty())
            throw nothingFound(paths.front());
        pairSideFiles(m_found.sources, m_sides, m_listings);
        m_found.warnings = m_listings.warnings;
        chooseGeometry();
        accountForUnusedFiles();
        return std::move(m_found);
    }

private:
    void addFolder(const fs::path& folder, int depth) {
        if (depth > deepestFolder)
            throw InputError({folder.string()}, fmt::format("lies more than {} folders deep", deepestFolder),
                             "Name a folder nearer to it");
        const FolderListing& listing = m_listings.of(folder);
        if ((depth > 0 && listing.isResult) || !isFirstVisit(folder, ""))
            return;
        const std::size_t metBefore = m_sourcesMet;
        addFilesOf(listing);
        for (const fs::path& inner : listing.folders)
            addFolder(inner, depth + 1);
        // An archive beside hits is most often the one that they came out of.
        const bool hasHits = m_sourcesMet > metBefore;
        for (const fs::path& archive : listing.of(FileKind::Archive)) {
            if (hasHits)
                m_unopened.push_back(archive);
            else
                addArchive(archive, depth + 1);
        }
    }

    void addArchive(const fs::path& path, int depth) {
        try {
            m_listings.of(path);
        } catch (const InputError&) {
            // Reading it fails in the same way, and input.skip_bad then applies as to any file.
            m_found.sources.push_back({.hits = path});
            return;
        }
        addFolder(path, depth);
    }

    void addFilesOf(const FolderListing& listing) {
        const std::size_t metBefore = m_sourcesMet;
        const bool measured = addMeasurementsOf(listing);
        for (const auto& [kind, files] : listing.files) {
            if (kind <= FileKind::Table && kind == listing.files.begin()->first && !measured)
                addSourcesOfOneFormat(files);
            else if (kind <= FileKind::Table && (!measured || kind != FileKind::SpacePoints))
                passOverTables(files);
            else if (kind == FileKind::Geometry)
                m_beside.insert(files.begin(), files.end());
            else if (kind >= FileKind::Side && kind != FileKind::Archive &&
                     (m_firstPassedOver.empty() || (kind == FileKind::Other && files.front().extension() != ".md")))
                m_firstPassedOver = files.front();
        }
        if (listing.of(FileKind::Hits).empty() && listing.of(FileKind::SpacePoints).empty() && !measured)
            for (const fs::path& file : listing.of(FileKind::Side))
                if (holdsHitsAfterAll({file}, listing, m_study))
                    addSource(file);
        for (const SideCandidate& side : looseFilesOf(listing)) {
            m_unread.push_back(side.file.path);
            if (m_sourcesMet == metBefore)
                m_sides.found.push_back(side);
        }
    }

    /// Digitised hits come before exact ones, unless the user asks for those or has chosen their columns.
    bool addMeasurementsOf(const FolderListing& listing) {
        const bool hasOthers = !listing.of(FileKind::Hits).empty() || !listing.of(FileKind::SpacePoints).empty();
        if (m_study[settings::inputExactHits] && hasOthers)
            return false;
        const std::vector<fs::path> files = measurementsOfAllEvents(listing);
        if (m_study[settings::inputColumnX] || !measurementsCanBePlaced(files, listing, hasModules(listing), m_study))
            return false;
        for (const fs::path& file : files)
            addSource(file);
        return true;
    }

    bool hasModules(const FolderListing& listing) const {
        const auto listsModules = [](const fs::path& file) { return !file.empty() && !parseFileName(file).isJson; };
        if (const std::optional<std::string> chosen = m_study[settings::inputDetector])
            return listsModules(*chosen);
        return m_named.empty() ? std::ranges::any_of(listing.of(FileKind::Geometry), listsModules)
                               : listsModules(*m_named.begin());
    }

    void addSourcesOfOneFormat(std::span<const fs::path> files) {
        const auto formatOf = [](const fs::path& file) { return parseFileName(file).format; };
        const FileFormat first = formatOf(std::ranges::min(files, {}, formatOf));
        for (const fs::path& file : files) {
            if (formatOf(file) == first)
                addSource(file);
            else
                m_unread.push_back(file);
        }
    }

    void passOverTables(std::span<const fs::path> files) {
        for (const fs::path& path : files) {
            const NamedFile file{path};
            m_unread.push_back(path);
            if (const auto role = hintsAtTruth(file.name) ? roleByColumns(path, m_study) : std::nullopt)
                m_sides.found.push_back({file, *role});
        }
    }

    bool isFirstVisit(const fs::path& folder, const fs::path& name) {
        std::error_code noRealPath;
        const fs::path real = fs::weakly_canonical(folder.empty() ? "." : folder, noRealPath);
        return m_seen.insert((noRealPath ? folder : real) / name).second;
    }

    void noteNamedFile(const NamedFile& file) {
        if (file.name.kind == FileKind::Geometry)
            m_named.insert(file.path);
        if (file.name.kind < FileKind::Table)
            m_namedHits.insert(file.path);
    }

    void addNamedFile(const NamedFile& file) {
        const auto& [path, name] = file;
        if (name.kind == FileKind::Geometry)
            return;
        const bool isTable = name.kind == FileKind::Table && !name.isJson && !m_namedHits.empty();
        const std::optional<SideRole> role = isTable ? roleByColumns(path, m_study) : roleByName(name);
        if (name.kind == FileKind::Side ? namedSideHoldsHits(file) : !role)
            return addSource(path);
        m_firstPassedOver = path;
        m_namedSides.push_back(path);
        if (role)
            m_sides.named.push_back({file, *role});
    }

    bool namedSideHoldsHits(const NamedFile& file) {
        const FolderListing& folder = m_listings.of(file.path.parent_path());
        if (file.name.isJson)
            return m_namedHits.empty();
        if (!file.name.has(SideRole::Measurements))
            return !(file.name.has(SideRole::Particles) && !m_namedHits.empty()) &&
                   holdsHitsAfterAll(file, folder, m_study);
        return !m_namedHits.contains(folder.find(SideRole::SimHits, file)) ||
               (!m_study[settings::inputExactHits] &&
                measurementsCanBePlaced({&file.path, 1}, folder, hasModules(folder), m_study));
    }

    void addSource(const fs::path& path) {
        ++m_sourcesMet;
        if (!isFirstVisit(path.parent_path(), path.filename()))
            return;
        const FileName name = parseFileName(path);
        m_found.sources.push_back({.hits = path, .isJson = name.isJson, .eventNumber = name.eventNumber()});
        const FolderListing& listing = m_listings.of(path.parent_path());
        for (const fs::path& geometry : listing.of(FileKind::Geometry))
            if (const FileName own = parseFileName(geometry); own.prefix.empty() && own.ending == "detectors")
                m_beside.insert(geometry);
    }

    void accountForUnusedFiles() {
        std::set<fs::path> used;
        for (const HitSource& source : m_found.sources)
            for (const fs::path& file : filesOf(source))
                used.insert(file);
        for (std::vector<fs::path>* files : {&m_unread, &m_namedSides})
            std::erase_if(*files, [&](const fs::path& file) { return used.contains(file); });
        for (const SideCandidate& side : m_sides.named)
            if (!used.contains(side.file.path) && !hasBetterTwin(side, used))
                throw InputError({side.file.path.string()},
                                 side.role == SideRole::Tracks
                                     ? "is a table of tracks, and none of the hits lacks its particles"
                                     : "belongs to none of the files of hits",
                                 side.role == SideRole::Tracks ? "Leave it out"
                                                               : "Start its name as theirs starts, or leave it out");
        warnOf(m_namedSides, "Did not read {}, such as {}, since such files hold nothing that is needed.",
               "named file");
        warnOf(m_unread, "Did not read {} beside the hits, such as {}. Name a file to read it.", "other table");
        warnOf(m_unopened, "Did not read {} beside the hits, such as {}. Name a file to read it.", "archive");
    }

    /// As ACTS's "particles" has in "particles_simulated", when a shell's pattern names both.
    bool hasBetterTwin(const SideCandidate& side, const std::set<fs::path>& used) {
        return used.contains(m_listings.of(side.file.path.parent_path()).find(side.role, side.file));
    }

    void warnOf(std::span<const fs::path> files, fmt::format_string<std::string, std::string> text,
                std::string_view noun) {
        if (!files.empty())
            m_found.warnings.push_back(fmt::format(text, counted(files.size(), noun), files.front().string()));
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
        const FileName name = parseFileName(m_firstPassedOver);
        if (name.isJson)
            return {{m_firstPassedOver.string()},
                    "is JSON, which Seedbed reads only as LHCb VELO events or a detray geometry",
                    "Write the hits as CSV or Parquet"};
        if (const std::optional<InputError> refusal = refusalOfFormat(m_firstPassedOver))
            return *refusal;
        if (name.has(SideRole::Measurements))
            return {{m_firstPassedOver.string()},
                    "has no global positions, and no geometry or file of hits comes with it",
                    "Give the detectors.csv of this run in input.detector"};
        if (name.kind == FileKind::Side)
            return {{m_firstPassedOver.string()},
                    "is named as a side file, and no file of hits comes with it",
                    "Open the event's hits file, or rename this one if it holds hits or another program's results"};
        return {{path},
                fmt::format("holds no CSV, JSON, Parquet or ROOT files of hits, only files such as {}",
                            m_firstPassedOver.filename().string()),
                "If such a file holds hits, name the file itself"};
    }

    const Study& m_study;
    InputFiles m_found;
    FolderListings m_listings;
    SideCandidates m_sides;
    std::set<fs::path> m_seen;
    std::set<fs::path> m_named; ///< geometries
    std::set<fs::path> m_beside;
    std::set<fs::path> m_namedHits;
    std::vector<fs::path> m_namedSides;
    std::vector<fs::path> m_unread;
    std::vector<fs::path> m_unopened;
    std::size_t m_sourcesMet = 0;
    fs::path m_firstPassedOver;
};

} // namespace

InputFiles findInputFiles(std::span<const std::string> paths, const Study& study) {
    return FileSearch(study).run(paths);
}

} // namespace seedbed
