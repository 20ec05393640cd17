#include "readers/podio_file.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace seedbed::readers {
namespace {

using LeafNames = std::pair<std::string, std::string>;

/// Since 2023, a collection's id is the 32-bit MurmurHash3 of its name. So links hold in a file that lost its metadata.
std::uint32_t hashedId(std::string_view name) {
    std::uint32_t hash = 0;
    for (std::size_t first = 0; first < name.size(); first += 4) {
        const std::string_view part = name.substr(first, 4);
        std::uint32_t word = 0;
        std::memcpy(&word, part.data(), part.size());
        hash ^= std::rotl(word * 0xcc9e2d51, 15) * 0x1b873593;
        if (part.size() == 4)
            hash = std::rotl(hash, 13) * 5 + 0xe6546b64;
    }
    hash ^= name.size();
    hash = (hash ^ hash >> 16) * 0x85ebca6b;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35;
    return hash ^ hash >> 16;
}

/// Nothing if there is no such leaf.
Values firstEntryOf(Entries& entries, const std::string& name) {
    Values values;
    if (const auto leaf = std::ranges::find(entries.leaves(), name, &Leaf::name);
        leaf != entries.leaves().end() && entries.count() > 0)
        entries.read(*leaf, 0, values);
    return values;
}

void addIds(Entries& entries, const std::string& category, PodioMetadata& metadata) {
    const std::string table = category + "___idTable", info = category + "___CollectionTypeInfo";
    for (const auto& [idLeaf, nameLeaf] :
         {LeafNames{info + ".collectionID", info + ".name"}, LeafNames{table + ".m_collectionIDs", table + ".m_names"},
          LeafNames{table, category + "_collectionNames"},
          LeafNames{"CollectionIDs.m_collectionIDs", "CollectionIDs.m_names"}}) {
        const std::vector<std::string> names = firstEntryOf(entries, nameLeaf).texts;
        const std::vector<Number> ids = names.empty() ? std::vector<Number>() : firstEntryOf(entries, idLeaf).numbers;
        for (std::size_t i = 0; i < std::min(ids.size(), names.size()); ++i) {
            metadata.names[static_cast<std::int64_t>(ids[i])] = names[i];
            metadata.listsIds = true;
        }
    }
}

void addEncodings(Entries& entries, PodioMetadata& metadata) {
    constexpr std::string_view ending = "__CellIDEncoding";
    // Before podio 1.0, a tree held the parameters as a map.
    for (const auto& [keyLeaf, valueLeaf] :
         {LeafNames{"GPStringKeys", "GPStringValues"},
          LeafNames{"PARAMETERS._stringMap.first", "PARAMETERS._stringMap.second"}}) {
        const std::vector<std::string> keys = firstEntryOf(entries, keyLeaf).texts;
        const Values values = firstEntryOf(entries, valueLeaf);
        const std::vector<std::size_t>& lengths = values.innerLengths;
        for (std::size_t i = 0, first = 0; i < std::min(keys.size(), lengths.size()); first += lengths[i++])
            if (keys[i].ends_with(ending) && lengths[i] > 0)
                metadata.encodings.emplace(keys[i].substr(0, keys[i].size() - ending.size()), values.texts.at(first));
    }
}

} // namespace

PodioMetadata readPodioMetadata(Entries& events, const std::string& category, const EntriesOpener& open) {
    PodioMetadata metadata;
    for (const Leaf& leaf : events.leaves()) {
        const std::string name = leaf.name.substr(0, leaf.name.find('.'));
        metadata.names[hashedId(name)] = name;
    }
    for (const char* name : {"podio_metadata", "metadata"}) {
        if (const std::unique_ptr<Entries> entries = open(name)) {
            addIds(*entries, category, metadata);
            addEncodings(*entries, metadata);
        }
    }
    addEncodings(events, metadata);
    return metadata;
}

} // namespace seedbed::readers
