#include "readers/entries.h"
#include "readers/root_errors.h"

#include <TBranchElement.h>
#include <TClass.h>
#include <TLeaf.h>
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

void addContents(char* object, TClass& type, Values& values);

/// Adds the items of a list, or the member of each that has this type and offset.
void addItems(char* object, const TVirtualCollectionProxy& kind, TClass* type, Int_t offset, Values& values) {
    const std::unique_ptr<TVirtualCollectionProxy> list(kind.Generate());
    const TVirtualCollectionProxy::TPushPop scope(list.get(), object);
    std::vector<std::size_t> lengths;
    for (UInt_t i = 0, size = list->Size(); i < size; ++i) {
        const std::size_t before = values.texts.size();
        if (type)
            addContents(static_cast<char*>(list->At(i)) + offset, *type, values);
        else
            values.numbers.push_back(numberAt(list->At(i), list->GetType()));
        lengths.push_back(values.texts.size() - before);
    }
    values.innerLengths = std::move(lengths);
}

void addContents(char* object, TClass& type, Values& values) {
    if (&type == TClass::GetClass<std::string>())
        values.texts.push_back(*reinterpret_cast<const std::string*>(object));
    else if (const TVirtualCollectionProxy* list = type.GetCollectionProxy())
        addItems(object, *list, list->GetValueClass(), 0, values);
}

/// The class of a leaf that holds text or a standard container, or else null.
TClass* classOf(TLeaf& leaf) {
    const std::string_view type = leaf.GetTypeName();
    const bool isObject = type == "string" || type.find('<') != std::string_view::npos;
    return isObject && leaf.GetBranch()->InheritsFrom(TBranchElement::Class()) ? TClass::GetClass(leaf.GetTypeName())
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
        TClass* type = classOf(source);
        if (!type) {
            load(*source.GetBranch(), entry);
            for (Int_t i = 0, size = source.GetLen(); i < size; ++i)
                values.numbers.push_back(source.GetValueLongDouble(i));
            return;
        }
        // A member's branch fills the record around it, or each record of a split collection.
        auto& branch = static_cast<TBranchElement&>(*source.GetBranch());
        TBranchElement& whole = branch.GetBranchCount() ? *branch.GetBranchCount() : branch;
        load(branch, entry);
        if (!whole.GetObject())
            return;
        const Int_t offset = branch.GetID() < 0 ? 0 : branch.GetInfo()->GetElementOffset(branch.GetID());
        if (&whole == &branch)
            addContents(whole.GetObject() + offset, *type, values);
        else if (const TVirtualCollectionProxy* list = whole.GetCollectionProxy())
            addItems(whole.GetObject(), *list, type, offset, values);
    }

private:
    void load(TBranch& branch, std::uint64_t entry) {
        branch.SetupAddresses();
        firstError.clear(); // of classes that are unknown here
        if (m_tree.LoadTree(entry) < 0 || branch.GetEntry(entry) < 0)
            throw std::runtime_error(std::string("branch ") + branch.GetName() + " cannot be read");
        requireNoError();
    }

    TTree& m_tree;
    std::vector<TLeaf*> m_sources; ///< of the leaves
};

} // namespace

std::unique_ptr<Entries> entriesOfTree(TTree& tree) {
    return std::make_unique<TreeEntries>(tree);
}

} // namespace seedbed::readers
