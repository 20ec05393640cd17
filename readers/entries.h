#pragma once

#include "compute/input/tables/column_stream.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

class TKey;
class TTree;

namespace seedbed::readers {

/// It holds every 64-bit integer and every double exactly.
using Number = long double;

/// A branch of a tree or a field of an RNTuple that holds numbers or text.
struct Leaf {
    std::string name; ///< with the records around it, as in "Hits.position.x"
    column_stream::ValueType type = column_stream::ValueType::Double;
    int depth = 0;          ///< how many lists and arrays it lies in
    std::string parentType; ///< the C++ type of the outermost branch or field
};

/// What a leaf holds in one entry, with its lists end to end.
struct Values {
    std::vector<Number> numbers;
    std::vector<std::string> texts;
    std::vector<std::size_t> innerLengths; ///< of the lists in a list of lists of text
};

/// A tree or an RNTuple, of which only the leaves that are asked for are read. Damage is thrown as std::exception.
class Entries {
public:
    Entries() = default;
    Entries(const Entries&) = delete;
    Entries& operator=(const Entries&) = delete;
    virtual ~Entries() = default;

    virtual std::uint64_t count() const = 0;
    /// Replaces `values`. The leaf is one of leaves().
    virtual void read(const Leaf& leaf, std::uint64_t entry, Values& values) = 0;

    const std::vector<Leaf>& leaves() const { return m_leaves; }
    /// The names of fields whose types have no leaves.
    const std::vector<std::string>& leftOut() const { return m_leftOut; }

protected:
    std::size_t indexOf(const Leaf& leaf) const { return &leaf - m_leaves.data(); }

    std::vector<Leaf> m_leaves;
    std::vector<std::string> m_leftOut;
};

/// It needs no dictionaries of the tree's classes.
std::unique_ptr<Entries> entriesOfTree(TTree& tree);
std::unique_ptr<Entries> entriesOfNtuple(TKey& key);

} // namespace seedbed::readers
