#include "compute/input/discovery/pairing.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/input/archives/input_tree.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

/// Files of one role, which are matched to hits by their key, else by their event's number, else by having none.
class SidePool {
public:
    SidePool(std::span<const SideCandidate> candidates, SideRole role) : m_role(role) {
        for (const auto& [file, ownRole] : candidates) {
            if (ownRole != role)
                continue;
            m_byKey[file.name.key()].push_back(file);
            m_byNumber[file.name.eventNumber()].push_back(file);
        }
    }

    /// The one in the folder of the hits that has their key.
    fs::path exact(const NamedFile& hits) const {
        std::vector<NamedFile> files = entryOf(m_byKey, hits.name.key());
        std::erase_if(files, [&](const NamedFile& file) { return file.path.parent_path() != hits.path.parent_path(); });
        return best(files, hits);
    }

    fs::path nearest(const NamedFile& hits, bool areTheOnlyHits) const {
        std::vector<NamedFile> files = entryOf(m_byKey, hits.name.key());
        // The numbers in ColliderML's names count files, of whichever sample.
        if (hits.name.isColliderMl && !areTheOnlyHits)
            return best(files, hits);
        for (const std::optional<std::uint64_t> number : {hits.name.eventNumber(), std::optional<std::uint64_t>()})
            if (files.empty())
                files = entryOf(m_byNumber, number);
        if (files.empty() && areTheOnlyHits && m_byKey.size() == 1)
            files = m_byKey.begin()->second;
        return best(files, hits);
    }

private:
    template <class Key>
    static std::vector<NamedFile> entryOf(const std::map<Key, std::vector<NamedFile>>& files, const Key& key) {
        const auto found = files.find(key);
        return found == files.end() ? std::vector<NamedFile>() : found->second;
    }

    fs::path best(std::span<const NamedFile> files, const NamedFile& hits) const {
        if (files.empty())
            return {};
        const NamedFile& first = *std::ranges::min_element(
            files, {}, [&](const NamedFile& file) { return rankAs(m_role, file.name, hits.name); });
        for (const NamedFile& other : files)
            if (other.name.key() != first.name.key() || other.path.parent_path() != first.path.parent_path())
                throw InputError(
                    {hits.path.string()},
                    fmt::format("both {} and {} could belong to it", first.path.string(), other.path.string()),
                    "Name the hits and the one that does, or give the two the same start to their names");
        return first.path;
    }

    SideRole m_role;
    std::map<std::string, std::vector<NamedFile>> m_byKey;
    std::map<std::optional<std::uint64_t>, std::vector<NamedFile>> m_byNumber;
};

/// Where the same path leads if it says `table` for the hits: "run/simhits" gives "run/particles". A path may say it
/// twice, as ColliderML's do.
std::vector<fs::path> twinFoldersOf(const fs::path& folder, std::string_view table) {
    std::vector<fs::path> twins;
    fs::path rest;
    for (fs::path start = folder; start.has_relative_path(); start = start.parent_path()) {
        std::string part = start.filename().string();
        const FileName name = parseFileName(part + ".csv");
        const bool namesHits = name.kind == FileKind::Hits && lowerCase(part).ends_with(name.ending);
        const bool differs = namesHits || (part == "reco" && !twins.empty());
        if (differs)
            part = namesHits ? part.substr(0, part.size() - name.ending.size()) + std::string(table) : "truth";
        rest = rest.empty() ? fs::path(part) : part / rest;
        if (differs)
            twins.push_back(start.parent_path() / rest);
        else if (twins.empty())
            break;
    }
    return twins;
}

/// Finds the files of one role.
class RoleSearch {
public:
    RoleSearch(SideRole role, const SideCandidates& candidates, std::span<const HitSource> sources,
               FolderListings& listings)
        : m_role(role),
          m_listings(listings),
          m_named(candidates.named, role),
          m_namedLoose(withoutHits(candidates.named, sources), role),
          m_areTheOnlyHits(sources.size() == 1) {}

    void pairNearby(HitSource& source, fs::path& side) {
        const NamedFile hits{source.hits};
        side = m_named.exact(hits);
        if (side.empty())
            side = m_namedLoose.nearest(hits, m_areTheOnlyHits);
        if (!side.empty()) {
            source.named.insert(side);
            return;
        }
        side = m_listings.of(hits.path.parent_path()).find(m_role, hits);
        if (side.empty() && m_role != SideRole::Tracks)
            side = inTwinFolder(hits);
        if (side.empty() && m_role != SideRole::Tracks)
            pairInOwnFolder(source, hits, side);
    }

private:
    static std::vector<SideCandidate> withoutHits(std::vector<SideCandidate> files,
                                                  std::span<const HitSource> sources) {
        std::set<fs::path> keys;
        for (std::size_t i = 0; i < sources.size() && !files.empty(); ++i)
            keys.insert(sources[i].hits.parent_path() / parseFileName(sources[i].hits).key());
        std::erase_if(files, [&](const SideCandidate& side) {
            return keys.contains(side.file.path.parent_path() / side.file.name.key());
        });
        return files;
    }

    fs::path inTwinFolder(const NamedFile& hits) {
        const auto [known, isNew] = m_twins.try_emplace(hits.path.parent_path());
        if (isNew)
            std::ranges::copy_if(twinFoldersOf(known->first, endingsOf(m_role).back()),
                                 std::back_inserter(known->second), isInputFolder);
        for (const fs::path& folder : known->second) {
            if (m_listings.of(folder).isResult)
                continue;
            if (fs::path file = m_listings.of(folder).find(m_role, hits); !file.empty())
                return file;
            if (hits.name.kind == FileKind::Table && inputExists(folder / hits.path.filename()))
                return folder / hits.path.filename();
        }
        return {};
    }

    void pairInOwnFolder(HitSource& source, const NamedFile& hits, fs::path& side) {
        const fs::path folder = hits.path.parent_path();
        const FolderListing& listing = m_listings.of(folder);
        if (!m_loose.contains(folder))
            m_loose.emplace(folder, SidePool(looseFilesOf(listing), m_role));
        side = m_loose.at(folder).nearest(hits, false);
        // Hits that were not named may have a share in it too.
        if (!side.empty() && !parseFileName(side).eventNumber() && hits.name.kind < FileKind::Table &&
            listing.of(hits.name.kind).size() > 1)
            source.shared.insert(side);
    }

    SideRole m_role;
    FolderListings& m_listings;
    SidePool m_named;
    SidePool m_namedLoose;
    bool m_areTheOnlyHits;
    std::map<fs::path, std::vector<fs::path>> m_twins;
    std::map<fs::path, SidePool> m_loose;
};

void pairRole(std::span<HitSource> sources, SideRole role, fs::path HitSource::* member,
              const SideCandidates& candidates, FolderListings& listings) {
    RoleSearch search(role, candidates, sources, listings);
    std::map<fs::path, std::size_t> uses;
    const auto takesIt = [&](const HitSource& source) {
        return !source.isJson && (role != SideRole::Tracks || source.particles.empty());
    };
    for (HitSource& source : sources) {
        if (takesIt(source))
            search.pairNearby(source, source.*member);
        ++uses[source.*member];
    }
    std::vector<SideCandidate> left = candidates.found;
    std::erase_if(left, [&](const SideCandidate& side) { return uses.contains(side.file.path); });
    const SidePool distant(left, role);
    for (HitSource& source : sources)
        if (takesIt(source) && (source.*member).empty() && !left.empty())
            ++uses[source.*member = distant.nearest({source.hits}, false)];
    for (HitSource& source : sources)
        if (!(source.*member).empty() && uses[source.*member] > 1)
            source.shared.insert(source.*member);
}

void removeSideFiles(std::vector<HitSource>& sources) {
    std::set<fs::path> sides;
    for (const HitSource& source : sources)
        for (const fs::path& file : filesOf(source))
            if (file != source.hits)
                sides.insert(file);
    std::erase_if(sources, [&](const HitSource& source) { return sides.contains(source.hits); });
}

} // namespace

std::vector<SideCandidate> looseFilesOf(const FolderListing& folder) {
    std::vector<SideCandidate> loose;
    for (const auto& [key, files] : folder.byKey)
        for (const NamedFile& file : files)
            for (const SideRole role : {SideRole::Truth, SideRole::Particles})
                if (file.name.has(role) && !file.name.isJson && !folder.hasHitsWith(key))
                    loose.push_back({file, role});
    return loose;
}

void pairSideFiles(std::vector<HitSource>& sources, const SideCandidates& candidates, FolderListings& listings) {
    for (HitSource& source : sources) {
        const NamedFile hits{source.hits};
        if (hits.name.kind != FileKind::SpacePoints && !hits.name.has(SideRole::Measurements))
            continue;
        source.simHits = listings.of(hits.path.parent_path()).find(SideRole::SimHits, hits);
        source.simHitMap = listings.of(hits.path.parent_path()).find(SideRole::SimHitMap, hits);
    }
    removeSideFiles(sources);
    pairRole(sources, SideRole::Truth, &HitSource::truth, candidates, listings);
    pairRole(sources, SideRole::Particles, &HitSource::particles, candidates, listings);
    pairRole(sources, SideRole::Tracks, &HitSource::tracks, candidates, listings);
    removeSideFiles(sources);
}

} // namespace seedbed
