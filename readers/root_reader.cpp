#include "readers/column_writer.h"

#include <TClass.h>
#include <TDataType.h>
#include <TError.h>
#include <TFile.h>
#include <TKey.h>
#include <TLeaf.h>
#include <TLeafC.h>
#include <TROOT.h>
#include <TSystem.h>
#include <TTree.h>
#include <TTreeReader.h>
#include <TTreeReaderArray.h>
#include <TTreeReaderValue.h>
#include <TVirtualCollectionProxy.h>

#include <cstdlib>
#include <set>
#include <stdexcept>

namespace seedbed::readers {
namespace {

/// ROOT reports damage and goes on, so its first error is kept for requireNoError().
std::string firstError;

void noteError(int level, bool, const char*, const char* message) {
    if (level >= kError && firstError.empty())
        firstError = message;
}

void requireNoError() {
    if (!firstError.empty())
        throw std::runtime_error(firstError);
}

struct Contents {
    std::set<std::string> trees;
    bool hasNtuples = false;

    void add(TDirectory& folder, const std::string& prefix) {
        constexpr std::size_t longestPath = 1024; // folders of a damaged file can form a ring
        for (TObject* item : *folder.GetListOfKeys()) {
            const std::string name = item->GetName(), type = static_cast<TKey*>(item)->GetClassName();
            if (type == "TTree" || type == "TNtuple" || type == "TNtupleD")
                trees.insert(prefix + name);
            else if (type.ends_with("RNTuple"))
                hasNtuples = true;
            else if (TDirectory* inner = type.starts_with("TDirectory") ? folder.GetDirectory(name.c_str()) : nullptr;
                     inner && prefix.size() < longestPath)
                add(*inner, prefix + name + '/');
        }
    }
};

std::string chooseTree(TFile& file, const std::string& chosen) {
    Contents contents;
    contents.add(file, "");
    const std::set<std::string>& trees = contents.trees;
    if (trees.contains(chosen))
        return chosen;
    if (trees.empty() && contents.hasNtuples)
        throw Refusal{"holds an RNTuple and no tree",
                      "Write the hits as a TTree, with mktree in uproot, or as Parquet"};
    if (trees.empty())
        throw Refusal{"holds no tree", "Open the file that has the hits"};
    if (chosen.empty() && trees.size() == 1)
        return *trees.begin();
    std::string names;
    for (const std::string& name : trees)
        names += (names.empty() ? "'" : ", '") + name + "'";
    throw Refusal{chosen.empty() ? "holds the trees " + names : "has no tree '" + chosen + "', only " + names,
                  "Choose one with input.tree"};
}

/// Sends the entries of a tree, with a column for each leaf that holds numbers or text, alone or in lists.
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

void startRoot() {
    // The interpreter asks its own compiler where the headers are, and must not meet the user's other ROOT.
    setenv("PATH", ROOT_PROGRAMS ":/usr/bin:/bin", 1);
    unsetenv("ROOTSYS");
    ROOT::GetROOT()->GetInterpreter();
    // ROOT would answer a crash by starting a debugger.
    gSystem->ResetSignals();
    SetErrorHandler(noteError);
}

void readRoot(const Request& request, TableWriter& table) {
    startRoot();
    TFile file("/proc/self/fd/0");
    if (file.IsZombie() || file.TestBit(TFile::kRecovered))
        throw std::runtime_error("its list of contents is unreadable, as when a file is cut short or never closed");
    auto* tree = file.Get<TTree>(chooseTree(file, request.tree).c_str());
    requireNoError();
    if (!tree)
        throw std::runtime_error("its tree cannot be read");
    // A friend is in another file, which the user did not name.
    if (TList* friends = tree->GetListOfFriends())
        friends->Clear();
    TreeSender(*tree, table).send(std::min<std::uint64_t>(tree->GetEntries(), request.mostEntries));
}

} // namespace
} // namespace seedbed::readers

int main(int argc, char** argv) {
    return seedbed::readers::serve(argc, argv, "ROOT", seedbed::readers::readRoot);
}
