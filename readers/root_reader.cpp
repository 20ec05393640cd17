#include "readers/root_errors.h"
#include "readers/senders.h"

#include <TError.h>
#include <TFile.h>
#include <TKey.h>
#include <TROOT.h>
#include <TSystem.h>
#include <TTree.h>

#include <cstdlib>
#include <map>
#include <stdexcept>

namespace seedbed::readers {
namespace {

void noteError(int level, bool, const char*, const char* message) {
    if (level >= kError && firstError.empty())
        firstError = message;
}

/// A file's trees and RNTuples, by their paths.
using Contents = std::map<std::string, TKey*>;

bool isNtuple(const TKey& key) {
    return std::string_view(key.GetClassName()).ends_with("RNTuple");
}

void addContents(TDirectory& folder, const std::string& prefix, Contents& contents) {
    constexpr std::size_t longestPath = 1024; // folders of a damaged file can form a ring
    for (TObject* item : *folder.GetListOfKeys()) {
        const auto& key = *static_cast<TKey*>(item);
        const std::string name = key.GetName(), type = key.GetClassName();
        if (type == "TTree" || type == "TNtuple" || type == "TNtupleD" || isNtuple(key))
            contents[prefix + name] = folder.GetKey(name.c_str()); // the last that was written under this name
        else if (TDirectory* inner = type.starts_with("TDirectory") ? folder.GetDirectory(name.c_str()) : nullptr;
                 inner && prefix.size() < longestPath)
            addContents(*inner, prefix + name + '/', contents);
    }
}

Refusal askForTree(const Contents& contents, const std::string& chosen) {
    if (contents.empty())
        return {"holds no tree and no RNTuple", "Open the file that has the hits"};
    std::string names;
    for (const auto& [name, key] : contents)
        names += (names.empty() ? "'" : ", '") + name + "'";
    return {chosen.empty() ? "holds the trees " + names : "has no tree '" + chosen + "', only " + names,
            "Choose one with input.tree"};
}

/// The file owns it.
TTree& readTree(TKey& key) {
    auto* tree = key.ReadObject<TTree>();
    requireNoError();
    if (!tree)
        throw std::runtime_error("its tree cannot be read");
    // A friend is in another file, which the user did not name.
    if (TList* friends = tree->GetListOfFriends())
        friends->Clear();
    return *tree;
}

std::unique_ptr<Entries> openEntries(const Contents& contents, const std::string& name) {
    if (!contents.contains(name))
        return nullptr;
    TKey& key = *contents.at(name);
    return isNtuple(key) ? entriesOfNtuple(key) : entriesOfTree(readTree(key));
}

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
    Contents contents;
    addContents(file, "", contents);
    // Among several, only EDM4hep's events are taken unasked.
    const bool isChosen = !request.tree.empty() || contents.size() == 1;
    const std::string name = !request.tree.empty() ? request.tree : isChosen ? contents.begin()->first : "events";
    if (!contents.contains(name))
        throw askForTree(contents, request.tree);
    TKey& key = *contents.at(name);
    TTree* tree = isNtuple(key) ? nullptr : &readTree(key);
    const std::unique_ptr<Entries> entries = tree ? entriesOfTree(*tree) : entriesOfNtuple(key);

    const PodioLayout layout = findPodioLayout(*entries);
    if (!layout.hits.empty() && (layout.hasPodioTypes || name == "events")) {
        const auto open = [&](const std::string& other) { return openEntries(contents, other); };
        sendPodio(*entries, layout, readPodioMetadata(*entries, name, open), request, table);
    } else if (layout.hasPodioTypes && request.tree.empty()) {
        throw Refusal{"is an EDM4hep file with no collection of tracker hits",
                      "Open one that kept its simulated or reconstructed tracker hits"};
    } else if (!isChosen) {
        throw askForTree(contents, "");
    } else if (tree) {
        sendTree(*tree, request, table);
    } else {
        sendLeaves(*entries, request, table);
    }
}

} // namespace
} // namespace seedbed::readers

int main(int argc, char** argv) {
    return seedbed::readers::serve(argc, argv, "ROOT", seedbed::readers::readRoot);
}
