#include "readers/root_errors.h"
#include "readers/senders.h"

#include <TClass.h>
#include <TDataType.h>
#include <TLeaf.h>
#include <TLeafC.h>
#include <TROOT.h>
#include <TTree.h>
#include <TTreeReader.h>
#include <TTreeReaderArray.h>
#include <TTreeReaderValue.h>
#include <TVirtualCollectionProxy.h>

namespace seedbed::readers {
namespace {

class TreeSender {
public:
    TreeSender(TTree& tree, TableWriter& table) : m_tree(tree), m_table(table) {
        for (TObject* item : *tree.GetListOfLeaves()) {
            auto& leaf = *static_cast<TLeaf*>(item);
            TBranch& branch = *leaf.GetBranch();
            const std::string name = (branch.GetNleaves() > 1 ? leaf.GetFullName() : branch.GetFullName()).Data();
            if (branch.GetListOfBranches()->IsEmpty() && !addLeaf(leaf, name))
                table.leaveOut(name);
        }
        firstError.clear(); // of classes that are unknown here, and were left out
    }

    void send(std::uint64_t count) {
        for (std::uint64_t entry = 0; entry < count; ++entry) {
            const bool found = m_reader.Next();
            requireNoError();
            if (!found)
                throw std::runtime_error("entry " + std::to_string(entry) + " cannot be read");
            for (const std::function<void()>& sendValue : m_senders)
                sendValue();
        }
        requireNoError();
    }

private:
    bool addLeaf(TLeaf& leaf, const std::string& name) {
        const bool isArray = leaf.GetLeafCount() || leaf.GetLenStatic() > 1;
        if (leaf.InheritsFrom(TLeafC::Class()))
            return addCharacters(name);
        if (const TDataType* number = gROOT->GetType(leaf.GetTypeName()); number && number->GetType() != kOther_t)
            return addNumbers(name, static_cast<EDataType>(number->GetType()), isArray);
        TClass* type = isArray ? nullptr : TClass::GetClass(leaf.GetTypeName());
        TVirtualCollectionProxy* list = type ? type->GetCollectionProxy() : nullptr;
        if (list && !list->GetValueClass())
            return addNumbers(name, list->GetType(), true);
        return (list ? list->GetValueClass() : type) == TClass::GetClass<std::string>() &&
               add<std::string>(name, list != nullptr);
    }

    bool addNumbers(const std::string& name, EDataType stored, bool isList) {
        const EDataType type = stored == kFloat16_t ? kFloat_t : stored == kDouble32_t ? kDouble_t : stored;
        const auto addAsOneOf = [&]<class... T>(T...) {
            return ((type == TDataType::GetType(typeid(T)) && add<T>(name, isList)) || ...);
        };
        return addAsOneOf(Bool_t(), Char_t(), UChar_t(), Short_t(), UShort_t(), Int_t(), UInt_t(), Long_t(), ULong_t(),
                          Long64_t(), ULong64_t(), Float_t(), Double_t());
    }

    template <class T>
    bool add(const std::string& name, bool isList) {
        return isList ? addLists<T>(name) : addSingles<T>(name);
    }

    template <class T>
    bool addLists(const std::string& name) {
        if (!canRead<TTreeReaderArray<T>>(name))
            return false;
        ColumnWriter& column = m_table.addColumn(name, valueTypeOf<T>(), true);
        m_senders.emplace_back([&column, list = std::make_shared<TTreeReaderArray<T>>(m_reader, name.c_str())] {
            const std::size_t size = list->GetSize();
            requireNoError();
            column.addLength(size);
            for (std::size_t i = 0; i < size; ++i)
                column.add((*list)[i]);
        });
        return true;
    }

    template <class T>
    bool addSingles(const std::string& name) {
        if (!canRead<TTreeReaderValue<T>>(name))
            return false;
        ColumnWriter& column = m_table.addColumn(name, valueTypeOf<T>(), false);
        m_senders.emplace_back([&column, name, single = std::make_shared<TTreeReaderValue<T>>(m_reader, name.c_str())] {
            const T* value = single->Get();
            requireNoError();
            if (!value)
                throw std::runtime_error("branch " + name + " cannot be read");
            column.add(*value);
        });
        return true;
    }

    /// One branch that a TTreeReader cannot follow would stop it reading all the others.
    template <class Accessor>
    bool canRead(const std::string& name) {
        if (m_tree.GetEntries() == 0)
            return true;
        TTreeReader trial(&m_tree);
        const Accessor accessor(trial, name.c_str());
        trial.Next();
        firstError.clear();
        return accessor.GetSetupStatus() >= 0;
    }

    bool addCharacters(const std::string& name) {
        ColumnWriter& column = m_table.addColumn(name, ValueType::Text, false);
        m_senders.emplace_back([&column, text = std::make_shared<TTreeReaderArray<char>>(m_reader, name.c_str())] {
            column.add(std::string(text->begin(), text->end()));
        });
        return true;
    }

    TTree& m_tree;
    TTreeReader m_reader{&m_tree};
    TableWriter& m_table;
    std::vector<std::function<void()>> m_senders;
};

} // namespace

void sendTree(TTree& tree, const Request& request, TableWriter& table) {
    TreeSender(tree, table).send(std::min<std::uint64_t>(tree.GetEntries(), request.mostEntries));
}

} // namespace seedbed::readers
