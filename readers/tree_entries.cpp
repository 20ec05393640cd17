#include "readers/entries.h"
#include "readers/root_errors.h"

#include <TBranchElement.h>
#include <TClass.h>
#include <TLeaf.h>
#include <TStreamerElement.h>
#include <TStreamerInfo.h>
#include <TTree.h>
#include <TVirtualCollectionProxy.h>

namespace seedbed::readers {
namespace {

using column_stream::ValueType;

Number numberAt(const void* address, EDataType type) {
    switch (type) {
    case kInt_t:
        return *static_cast<const Int_t*>(address);
    case kUInt_t:
        return *static_cast<const UInt_t*>(address);
    case kLong_t:
    case kLong64_t:
        return *static_cast<const Long64_t*>(address);
    case kULong_t:
    case kULong64_t:
        return *static_cast<const ULong64_t*>(address);
    case kFloat_t:
        return *static_cast<const Float_t*>(address);
    case kDouble_t:
        return *static_cast<const Double_t*>(address);
    default:
        throw std::runtime_error("a list holds numbers of an unexpected type");
    }
}

/// Adds all that an object holds, in order. A map gives each key, and then its values.
void addContents(void* object, TClass& type, Values& values) {
    if (&type == TClass::GetClass<std::string>()) {
        values.texts.push_back(*static_cast<const std::string*>(object));
    } else if (type.GetCollectionProxy()) {
        const std::unique_ptr<TVirtualCollectionProxy> list(type.GetCollectionProxy()->Generate());
        const TVirtualCollectionProxy::TPushPop scope(list.get(), object);
        std::vector<std::size_t> lengths;
        for (UInt_t i = 0, size = list->Size(); i < size; ++i) {
            if (TClass* inner = list->GetValueClass()) {
                const std::size_t before = values.texts.size();
                addContents(list->At(i), *inner, values);
                lengths.push_back(values.texts.size() - before);
            } else {
                values.numbers.push_back(numberAt(list->At(i), list->GetType()));
            }
        }
        values.innerLengths = std::move(lengths);
    } else if (TVirtualStreamerInfo* record = type.GetStreamerInfo()) {
        for (TObject* item : *record->GetElements())
            if (const auto& member = *static_cast<TStreamerElement*>(item); member.GetClassPointer())
                addContents(static_cast<char*>(object) + member.GetOffset(), *member.GetClassPointer(), values);
    }
}

/// The class of a branch that holds a whole standard container in each entry, or null.
TClass* containerOf(TLeaf& leaf) {
    const auto* branch = dynamic_cast<const TBranchElement*>(leaf.GetBranch());
    const std::string_view type = leaf.GetTypeName();
    return branch && !branch->GetBranchCount() && type.find('<') != std::string_view::npos
               ? TClass::GetClass(leaf.GetTypeName())
               : nullptr;
}

Leaf describe(TLeaf& leaf) {
    const TBranch &branch = *leaf.GetBranch(), &parent = *branch.GetMother();
    std::string name = branch.GetName();
    if (!name.starts_with(parent.GetName()))
        name = std::string(parent.GetName()) + '.' + name;
    const std::string_view type = leaf.GetTypeName();
    const bool isList = leaf.GetLeafCount() || type.find('<') != std::string_view::npos;
    return {name.substr(0, name.find('[')),
            type.find("string") != std::string_view::npos ? ValueType::Text : ValueType::Double, isList ? 1 : 0,
            parent.GetClassName()};
}

class TreeEntries : public Entries {
public:
    explicit TreeEntries(TTree& tree) : m_tree(tree) {
        for (TObject* item : *tree.GetListOfLeaves()) {
            if (auto& leaf = *static_cast<TLeaf*>(item); leaf.GetBranch()->GetListOfBranches()->IsEmpty()) {
                m_leaves.push_back(describe(leaf));
                m_sources.push_back(&leaf);
            }
        }
    }

    std::uint64_t count() const override { return m_tree.GetEntries(); }

    void read(const Leaf& leaf, std::uint64_t entry, Values& values) override {
        values = {};
        TLeaf& source = *m_sources[indexOf(leaf)];
        TBranch& branch = *source.GetBranch();
        TClass* container = containerOf(source);
        if (!container && leaf.type == ValueType::Text)
            return; // a leaf gives only the numbers of a split collection
        branch.SetupAddresses();
        firstError.clear(); // of classes that are unknown here
        if (m_tree.LoadTree(entry) < 0 || branch.GetEntry(entry) < 0)
            throw std::runtime_error("branch " + leaf.name + " cannot be read");
        requireNoError();
        if (!container) {
            for (Int_t i = 0, size = source.GetLen(); i < size; ++i)
                values.numbers.push_back(source.GetValueLongDouble(i));
        } else if (const auto& whole = static_cast<TBranchElement&>(branch); whole.GetObject()) {
            // The object of a member's branch is the record around it.
            const Int_t offset = whole.GetID() < 0 ? 0 : whole.GetInfo()->GetElementOffset(whole.GetID());
            addContents(whole.GetObject() + offset, *container, values);
        }
    }

private:
    TTree& m_tree;
    std::vector<TLeaf*> m_sources; ///< of the leaves
};

} // namespace

std::unique_ptr<Entries> entriesOfTree(TTree& tree) {
    return std::make_unique<TreeEntries>(tree);
}

} // namespace seedbed::readers
