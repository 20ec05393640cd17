#include "readers/entries.h"
#include "readers/ntuple_storage.h"

#include <TKey.h>

#include <algorithm>
#include <map>

namespace seedbed::readers {
namespace {

using column_stream::ValueType;
using Role = NtupleField::Role;

std::optional<ValueType> valueTypeNamed(const std::string& type) {
    using enum ValueType;
    static const std::map<std::string, ValueType> types{{"bool", Flag},
                                                        {"char", Int32},
                                                        {"std::int8_t", Int32},
                                                        {"std::int16_t", Int32},
                                                        {"std::int32_t", Int32},
                                                        {"std::int64_t", Int64},
                                                        {"std::uint8_t", UInt32},
                                                        {"std::uint16_t", UInt32},
                                                        {"std::uint32_t", UInt32},
                                                        {"std::uint64_t", UInt64},
                                                        {"float", Float},
                                                        {"double", Double},
                                                        {"std::string", Text}};
    const auto found = types.find(type);
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

/// What ROOT adds when it converts a tree's arrays, which it also gives under their own names.
bool isBookkeeping(const NtupleField& field) {
    return (field.name.starts_with("_collection") && field.type.empty()) ||
           field.type.find("RNTupleCardinality") != std::string::npos;
}

class NtupleEntries : public Entries {
public:
    explicit NtupleEntries(std::unique_ptr<NtupleStorage> storage) : m_storage(std::move(storage)) {
        const std::vector<NtupleField>& fields = m_storage->fields();
        std::vector<std::vector<std::size_t>> children(fields.size());
        for (std::size_t field = 0; field < fields.size(); ++field)
            if (fields[field].parent)
                children[*fields[field].parent].push_back(field);
        for (std::size_t field = 0; field < fields.size(); ++field)
            if (!fields[field].parent && !isBookkeeping(fields[field]))
                addLeaves({field}, {.name = fields[field].name, .parentType = fields[field].type}, children);
    }

    std::uint64_t count() const override { return m_storage->clusterStarts().back(); }

    void read(const Leaf& leaf, std::uint64_t entry, Values& values) override {
        values.numbers.clear();
        values.texts.clear();
        values.innerLengths.clear();
        const std::vector<std::uint64_t>& starts = m_storage->clusterStarts();
        const std::size_t cluster = std::ranges::upper_bound(starts, entry) - starts.begin() - 1;
        ItemRange items{cluster, entry - starts[cluster], entry - starts[cluster] + 1};
        for (const std::size_t index : m_paths[indexOf(leaf)]) {
            const NtupleField& field = m_storage->fields()[index];
            if (items.first == items.end)
                return;
            if (field.role == Role::Value)
                m_storage->append(index, items, values);
            else if (field.role == Role::Array)
                items = {cluster, items.first * field.arraySize, items.end * field.arraySize};
            else if (field.role == Role::List)
                items = contentsOf(index, items, values.innerLengths);
        }
    }

private:
    void addLeaves(std::vector<std::size_t> path, Leaf leaf, const std::vector<std::vector<std::size_t>>& children) {
        constexpr std::size_t deepest = 64;
        const NtupleField& field = m_storage->fields()[path.back()];
        const std::optional<ValueType> type = valueTypeNamed(field.type);
        // An optional is stored as a list, but a column of them holds no lists of hits.
        const bool isOptional = field.type.starts_with("std::optional") || field.type.starts_with("std::unique_ptr");
        if (field.role == Role::Other || (field.role == Role::Value && !type) || isOptional || path.size() > deepest) {
            m_leftOut.push_back(leaf.name);
        } else if (field.role == Role::Value) {
            leaf.type = *type;
            m_leaves.push_back(std::move(leaf));
            m_paths.push_back(std::move(path));
        } else {
            path.emplace_back();
            for (const std::size_t child : children[path[path.size() - 2]]) {
                Leaf inner = leaf;
                const std::string& name = m_storage->fields()[child].name;
                if (field.role != Role::Record)
                    ++inner.depth;
                else if (!name.starts_with(':')) // which marks a base class
                    inner.name += '.' + name;
                path.back() = child;
                addLeaves(path, std::move(inner), children);
            }
        }
    }

    ItemRange contentsOf(std::size_t list, ItemRange items, std::vector<std::size_t>& lengths) {
        lengths.clear();
        ItemRange all{items.cluster};
        for (std::uint64_t item = items.first; item < items.end; ++item) {
            const ItemRange own = m_storage->contentsOf(list, items.cluster, item);
            if (own.end < own.first)
                throw std::runtime_error("a list ends before it starts");
            all = {items.cluster, item == items.first ? own.first : all.first, own.end};
            lengths.push_back(own.end - own.first);
        }
        return all;
    }

    std::unique_ptr<NtupleStorage> m_storage;
    std::vector<std::vector<std::size_t>> m_paths; ///< the fields from the top down to each leaf
};

} // namespace

std::unique_ptr<Entries> entriesOfNtuple(TKey& key) {
    const bool isEarly = std::string_view(key.GetClassName()) == "ROOT::Experimental::RNTuple";
    return std::make_unique<NtupleEntries>(isEarly ? openEarlyNtuple(key) : openNtuple(key));
}

} // namespace seedbed::readers
