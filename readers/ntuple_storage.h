#pragma once

#include "readers/entries.h"

#include <optional>

namespace seedbed::readers {

struct NtupleField {
    enum class Role { Value, List, Array, Record, Other };

    std::string name;
    std::string type;
    Role role = Role::Other;
    std::uint64_t arraySize = 0;
    std::optional<std::size_t> parent; ///< it comes before its children
};

/// Consecutive items of one field, counted from the start of their cluster.
struct ItemRange {
    std::size_t cluster = 0;
    std::uint64_t first = 0;
    std::uint64_t end = 0;
};

/// An RNTuple's fields as they are stored: each is a run of items in every cluster of entries.
class NtupleStorage {
public:
    NtupleStorage() = default;
    NtupleStorage(const NtupleStorage&) = delete;
    NtupleStorage& operator=(const NtupleStorage&) = delete;
    virtual ~NtupleStorage() = default;

    const std::vector<NtupleField>& fields() const { return m_fields; }
    /// The first entry of each cluster, and then the number of entries.
    const std::vector<std::uint64_t>& clusterStarts() const { return m_clusterStarts; }

    /// The items of its child that one item of a list holds.
    virtual ItemRange contentsOf(std::size_t list, std::size_t cluster, std::uint64_t item) = 0;
    virtual void append(std::size_t field, ItemRange items, Values& values) = 0;

protected:
    std::vector<NtupleField> m_fields;
    std::vector<std::uint64_t> m_clusterStarts{0};
};

/// The format that ROOT writes since 6.34.
std::unique_ptr<NtupleStorage> openNtuple(TKey& key);
/// The format of ROOT 6.32, which no later ROOT reads.
std::unique_ptr<NtupleStorage> openEarlyNtuple(TKey& key);

} // namespace seedbed::readers
