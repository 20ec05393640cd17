#include "compute/input/edm4hep/edm4hep_contents.h"

#include <algorithm>
#include <bitset>
#include <numeric>

namespace seedbed::edm4hep {
namespace {

Records recordsNamed(const std::string& name, const EntryTable& entries) {
    const std::string stem = std::string(streamPrefix) + name + '.';
    Records records{.starts = {0}};
    for (const EntryTable::Part& column : entries.columns) {
        if (!column.name.starts_with(stem) || !column.lengths)
            continue;
        if (records.table.columns().empty())
            std::partial_sum(column.lengths->begin(), column.lengths->end(), std::back_inserter(records.starts));
        records.table.set(column.name.substr(stem.size()), column.values);
    }
    return records;
}

/// A cellID starts with the detector's number, which takes at most this byte.
std::bitset<256> firstBytesOf(const Collection& collection, const Column& cellIds) {
    std::bitset<256> bytes;
    for (const std::uint32_t row : collection.rows)
        bytes.set(cellIds.integer(row) & 0xff);
    return bytes;
}

} // namespace

std::vector<std::uint32_t> Contents::simulatedHitsOf(std::uint32_t row) const {
    if (collections[collectionOf(row)].kind == HitKind::Simulated)
        return {row};
    std::vector<std::uint32_t> rows;
    for (auto [origin, end] = origins.equal_range(row); origin != end; ++origin)
        rows.push_back(origin->second);
    return rows;
}

std::set<std::uint32_t> Contents::sourcesOf(const Collection& collection) const {
    std::set<std::uint32_t> sources;
    for (const std::uint32_t row : collection.rows)
        for (const std::uint32_t simulated : simulatedHitsOf(row))
            sources.insert(collectionOf(simulated));
    if (!sources.empty() || collection.rows.empty())
        return sources;
    const Column& cellIds = hits.table["cell_id"];
    const std::bitset<256> own = firstBytesOf(collection, cellIds);
    const auto namesCells = [&](const Collection& some) {
        return std::ranges::any_of(some.rows, [&](std::uint32_t row) { return cellIds.integer(row) != 0; });
    };
    for (std::uint32_t i = 0; i < collections.size(); ++i)
        if (const Collection& other = collections[i];
            other.kind == HitKind::Simulated &&
            (!namesCells(collection) || !namesCells(other) || (own & firstBytesOf(other, cellIds)).any()))
            sources.insert(i);
    return sources;
}

bool Contents::isEic() const {
    return std::ranges::find(collections, HitKind::Eic, &Collection::kind) != collections.end();
}

Contents contentsOf(const EntryTable& entries) {
    Contents contents{.headers = recordsNamed("event", entries),
                      .hits = recordsNamed("hit", entries),
                      .particles = recordsNamed("particle", entries)};
    const Table described = recordsNamed("collection", entries).table;
    for (std::size_t row = 0; row < described.rowCount(); ++row)
        contents.collections.push_back(
            {described["name"].toText(row), static_cast<HitKind>(described["kind"].integer(row)),
             static_cast<Shape>(described["shape"].integer(row)), described["encoding"].toText(row)});
    contents.collectionIndices = contents.hits.table["collection"];
    for (std::uint32_t row = 0; row < contents.collectionIndices.size(); ++row)
        contents.collections.at(contents.collectionOf(row)).rows.push_back(row);
    const Records origins = recordsNamed("origin", entries);
    const auto made = origins.table["hit"].values<std::uint32_t>(), from = origins.table["sim"].values<std::uint32_t>();
    for (std::size_t event = 0; event < contents.eventCount(); ++event)
        for (std::uint32_t i = origins.starts[event]; i < origins.starts[event + 1]; ++i)
            contents.origins.emplace(contents.hits.starts[event] + made[i], contents.hits.starts[event] + from[i]);
    return contents;
}

} // namespace seedbed::edm4hep
