#include "compute/formats/input_files.h"

#include "compute/core/error.h"
#include "compute/core/files.h"
#include "compute/core/text.h"
#include "compute/files/input_tree.h"
#include "compute/formats/file_names.h"
#include "compute/io/csv_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <set>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

constexpr int deepestFolder = 16;

struct Listing {
    std::map<FileKind, std::vector<fs::path>> files;
    std::map<std::string, fs::path> byStem;
    std::vector<fs::path> folders;
    bool isResult = false;

    std::span<const fs::path> of(FileKind kind) const {
        const auto found = files.find(kind);
        return found == files.end() ? std::span<const fs::path>() : found->second;
    }
};

/// "two_tracks.csv" is named as a side file, but belongs to no other file and has positions.
bool holdsHitsAfterAll(const fs::path& path, const Listing& folder) {
    const FileName name = parseFileName(path);
    if (name.isJson || name.format != FileFormat::Text || folder.byStem.contains(name.prefix + "hits"))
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
            if (std::error_code error; !fs::exists(path, error) && !inputExists(path))
                throw InputError({path.string()}, error ? error.message() : "there is no such file or folder",
                                 "Check the path");
            if (isArchiveName(path))
                addArchive(path, 0);
            else if (isInputFolder(path))
                addFolder(path, 0);
            else
                addNamedFile(path);
        }
        if (m_found.sources.empty() && m_named.empty() && m_beside.empty())
            throw nothingFound(paths.front());
        chooseGeometry();
        findDistantParticles();
        warnOfUnread(m_unread, "other table");
        warnOfUnread(m_unopened, "archive");
        return std::move(m_found);
    }

private:
    const Listing& list(const fs::path& folder) {
        if (const auto known = m_listings.find(folder); known != m_listings.end())
            return known->second;
        const FolderEntries entries = listInputFolder(folder);
        std::ranges::copy(entries.warnings, std::back_inserter(m_found.warnings));
        Listing& listing = m_listings[folder];
        listing.isResult = entries.files.contains(summaryFileName) && entries.files.contains(studyFileName);
        for (const std::string& inner : entries.folders)
            listing.folders.push_back(folder / inner);
        for (const std::string& file : entries.files) {
            const FileName name = parseFileName(file);
            // A file that was unpacked comes before its packed twin, which then counts for nothing.
            if (name.kind > FileKind::Side ||
                listing.byStem.try_emplace(name.prefix + std::string(name.ending), folder / file).second ||
                !name.isPacked)
                listing.files[name.kind].push_back(folder / file);
        }
        return listing;
    }

    void addFolder(const fs::path& folder, int depth) {
        if (depth > deepestFolder)
            throw InputError({folder.string()}, fmt::format("lies more than {} folders deep", deepestFolder),
                             "Name a folder nearer to it");
        const Listing& listing = list(folder);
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
            list(path);
        } catch (const InputError&) {
            // Reading it fails in the same way, and input.skip_bad then applies as to any file.
            m_found.sources.push_back({.hits = path});
            return;
        }
        addFolder(path, depth);
    }

    void addFilesOf(const Listing& listing) {
        for (const auto& [kind, files] : listing.files) {
            if (kind <= FileKind::Table && kind == listing.files.begin()->first)
                addSourcesOfOneFormat(files);
            else if (kind <= FileKind::Table)
                m_unread.insert(m_unread.end(), files.begin(), files.end());
            else if (kind == FileKind::Geometry)
                m_beside.insert(files.begin(), files.end());
            else if (kind != FileKind::Archive &&
                     (m_firstPassedOver.empty() || (kind == FileKind::Other && files.front().extension() != ".md")))
                m_firstPassedOver = files.front();
        }
        if (listing.of(FileKind::Hits).empty() && listing.of(FileKind::SpacePoints).empty())
            for (const fs::path& file : listing.of(FileKind::Side))
                if (holdsHitsAfterAll(file, listing))
                    addSource(file);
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

    bool isFirstVisit(const fs::path& folder, const fs::path& name) {
        std::error_code noRealPath;
        const fs::path real = fs::weakly_canonical(folder.empty() ? "." : folder, noRealPath);
        return m_seen.insert((noRealPath ? folder : real) / name).second;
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
        ++m_sourcesMet;
        if (!isFirstVisit(path.parent_path(), path.filename()))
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
                         .particles =
                             beside({"particles_initial", "particles", "particles_simulated", "particles_simulation"}),
                         .isJson = name.isJson,
                         .eventNumber = name.eventNumber()};
        if (name.kind == FileKind::SpacePoints) {
            source.simHits = beside({"hits"});
            source.simHitMap = beside({"measurement-simhit-map"});
        }
        m_found.sources.push_back(std::move(source));
        if (const auto geometry = listing.byStem.find("detectors"); geometry != listing.byStem.end())
            m_beside.insert(geometry->second);
    }

    /// ColliderML keeps each of its tables in a folder of its own.
    void findDistantParticles() {
        for (HitSource& source : m_found.sources) {
            const FileName name = parseFileName(source.hits);
            if (!name.isColliderMl || !source.particles.empty())
                continue;
            for (const auto& [folder, listing] : m_listings)
                if (const auto found = listing.byStem.find(name.prefix + "particles"); found != listing.byStem.end())
                    source.particles = found->second;
        }
    }

    void warnOfUnread(std::span<const fs::path> files, std::string_view noun) {
        if (!files.empty())
            m_found.warnings.push_back(
                fmt::format("Did not read {} beside the hits, such as {}. Name a file to read it.",
                            counted(files.size(), noun), files.front().string()));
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
                fmt::format("holds no CSV, JSON, Parquet or ROOT files of hits, only files such as {}",
                            m_firstPassedOver.filename().string()),
                "If such a file holds hits, name the file itself"};
    }

    InputFiles m_found;
    std::map<fs::path, Listing> m_listings;
    std::set<fs::path> m_seen;
    std::set<fs::path> m_named; ///< geometries
    std::set<fs::path> m_beside;
    std::vector<fs::path> m_unread;
    std::vector<fs::path> m_unopened;
    std::size_t m_sourcesMet = 0;
    fs::path m_firstPassedOver;
};

} // namespace

InputFiles findInputFiles(std::span<const std::string> paths) {
    return FileSearch().run(paths);
}

std::vector<fs::path> filesOf(const HitSource& source) {
    std::vector<fs::path> files{source.hits, source.truth, source.particles, source.simHits, source.simHitMap};
    std::erase(files, fs::path());
    return files;
}

} // namespace seedbed
