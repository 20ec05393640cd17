#pragma once

#include "compute/input/edm4hep/edm4hep_stream.h"
#include "compute/input/tables/entry_table.h"

#include <map>
#include <set>

namespace seedbed::edm4hep {

struct Collection {
    std::string name;
    HitKind kind = HitKind::Point;
    Shape shape = Shape::Unknown;
    std::string encoding;            ///< of its cellIDs; empty if the file gives none
    std::vector<std::uint32_t> rows; ///< of its hits, in all events
};

/// Rows of one kind, with the events end to end.
struct Records {
    Table table;
    std::vector<std::uint32_t> starts; ///< each event's first row, and then the number of rows
};

/// All the tracker hits of a file, with the columns of edm4hep_stream.h.
struct Contents {
    std::vector<Collection> collections;
    Records headers;
    Records hits;
    Records particles;
    Column collectionIndices;                            ///< of the hits
    std::multimap<std::uint32_t, std::uint32_t> origins; ///< from a reconstructed hit's row to simulated hits' rows

    std::size_t eventCount() const { return hits.starts.size() - 1; }
    std::uint32_t collectionOf(std::uint32_t row) const { return collectionIndices.values<std::uint32_t>()[row]; }
    /// The simulated hits behind a hit, which may be one itself.
    std::vector<std::uint32_t> simulatedHitsOf(std::uint32_t row) const;
    /// The simulated collections that a collection was made from: by its links, or without any, by its cellIDs.
    std::set<std::uint32_t> sourcesOf(const Collection& collection) const;
    bool isEic() const;
};

Contents contentsOf(const EntryTable& entries);

} // namespace seedbed::edm4hep
