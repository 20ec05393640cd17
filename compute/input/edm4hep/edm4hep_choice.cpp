#include "compute/input/edm4hep/edm4hep_choice.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/input/archives/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace seedbed::edm4hep {
namespace {

/// DD4hep stores a Cherenkov detector's photons as tracker hits.
bool countsPhotons(const Collection& collection) {
    return collection.name.find("RICH") != std::string::npos || collection.name.find("DIRC") != std::string::npos;
}

std::set<std::uint32_t> defaultCollections(const Contents& contents) {
    std::set<std::uint32_t> chosen, digitised;
    for (const Collection& collection : contents.collections)
        if (collection.kind != HitKind::Simulated)
            digitised.merge(contents.sourcesOf(collection));
    // EICrecon digitises every tracker, though a small file may show no hit that passed a threshold.
    for (std::uint32_t i = 0; i < contents.collections.size(); ++i)
        if (const Collection& collection = contents.collections[i];
            !countsPhotons(collection) &&
            (collection.kind != HitKind::Simulated || (!digitised.contains(i) && !contents.isEic())))
            chosen.insert(i);
    return chosen;
}

std::set<std::uint32_t> namedCollections(const Contents& contents, std::span<const std::string> names,
                                         const Place& place) {
    const std::vector<std::string> known = mapped(contents.collections, &Collection::name);
    std::set<std::uint32_t> chosen;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(known, name);
        if (found == known.end())
            throw InputError(
                place, fmt::format("has no collection of tracker hits named {}, only {}", excerpt(name), joined(known)),
                "Choose among these in input.collections");
        chosen.insert(found - known.begin());
    }
    return chosen;
}

/// Of two copies of a hit, the one that has truth is the better.
std::vector<std::uint32_t> byPreference(const std::set<std::uint32_t>& chosen, const Contents& contents) {
    std::set<std::uint32_t> linked;
    for (const auto& [hit, simulated] : contents.origins)
        linked.insert(contents.collectionOf(hit));
    std::vector<std::uint32_t> order(chosen.begin(), chosen.end());
    std::ranges::stable_sort(
        order, {}, [&](std::uint32_t i) { return std::pair(!linked.contains(i), contents.collections[i].kind); });
    return order;
}

/// Finds hits that another collection has given already: in the same cell and place, or from the same simulated hit.
class RepeatFinder {
public:
    explicit RepeatFinder(const Contents& contents)
        : m_contents(contents),
          m_cells(contents.hits.table["cell_id"].values<std::uint64_t>()),
          m_x(contents.hits.table["x"].values<float>()),
          m_y(contents.hits.table["y"].values<float>()),
          m_z(contents.hits.table["z"].values<float>()) {}

    /// The collection that has this hit: its own, if it is new.
    std::uint32_t claim(std::uint32_t row) {
        const std::uint32_t own = m_contents.collectionOf(row);
        const std::vector<std::uint32_t> simulated = m_contents.simulatedHitsOf(row);
        for (const std::uint32_t origin : simulated)
            if (const auto found = m_byOrigin.find(origin); found != m_byOrigin.end() && found->second != own)
                return found->second;
        const auto bits = [&](std::span<const float> values) { return std::bit_cast<std::uint32_t>(values[row]); };
        const std::uint32_t owner =
            m_bySpot.try_emplace({m_cells[row], bits(m_x), bits(m_y), bits(m_z)}, own).first->second;
        for (const std::uint32_t origin : simulated)
            m_byOrigin.emplace(origin, owner);
        return owner;
    }

private:
    const Contents& m_contents;
    std::span<const std::uint64_t> m_cells;
    std::span<const float> m_x, m_y, m_z;
    std::map<std::array<std::uint64_t, 4>, std::uint32_t> m_bySpot;
    std::map<std::uint32_t, std::uint32_t> m_byOrigin;
};

} // namespace

std::vector<std::uint32_t> chooseHits(const Contents& contents, std::span<const std::string> names, const Place& place,
                                      std::vector<std::string>& warnings) {
    if (contents.eventCount() == 0)
        return {};
    const std::vector<std::uint32_t> order =
        byPreference(names.empty() ? defaultCollections(contents) : namedCollections(contents, names, place), contents);
    std::vector<std::uint32_t> rows;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> repeats;
    for (std::size_t event = 0; event < contents.eventCount(); ++event) {
        RepeatFinder finder(contents);
        for (const std::uint32_t collection : order) {
            const std::vector<std::uint32_t>& all = contents.collections[collection].rows;
            for (auto row = std::ranges::lower_bound(all, contents.hits.starts[event]);
                 row != all.end() && *row < contents.hits.starts[event + 1]; ++row) {
                if (const std::uint32_t owner = finder.claim(*row); owner == collection)
                    rows.push_back(*row);
                else
                    ++repeats[{collection, owner}];
            }
        }
    }
    for (const auto& [pair, count] : repeats)
        warnings.push_back(fmt::format("{}: left out {} of {} that {} has too. Choose with input.collections.",
                                       place.file, counted(count, "hit"), contents.collections[pair.first].name,
                                       contents.collections[pair.second].name));
    std::ranges::sort(rows);
    return rows;
}

} // namespace seedbed::edm4hep
