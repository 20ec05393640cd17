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

    bool addNumbers(const std::string& name, EDataType type, bool isList) {
        switch (type) {
        case kBool_t:
            return add<Bool_t>(name, isList);
        case kChar_t:
            return add<Char_t>(name, isList);
        case kUChar_t:
            return add<UChar_t>(name, isList);
        case kShort_t:
            return add<Short_t>(name, isList);
        case kUShort_t:
            return add<UShort_t>(name, isList);
        case kInt_t:
            return add<Int_t>(name, isList);
        case kUInt_t:
            return add<UInt_t>(name, isList);
        case kLong_t:
            return add<Long_t>(name, isList);
        case kULong_t:
            return add<ULong_t>(name, isList);
        case kLong64_t:
            return add<Long64_t>(name, isList);
        case kULong64_t:
            return add<ULong64_t>(name, isList);
        case kFloat_t:
        case kFloat16_t:
            return add<Float_t>(name, isList);
        case kDouble_t:
        case kDouble32_t:
            return add<Double_t>(name, isList);
        default:
            return false;
        }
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
