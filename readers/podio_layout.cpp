#include "readers/podio_file.h"

#include <algorithm>
#include <regex>

namespace seedbed::readers {
namespace {

using edm4hep::HitKind;
using Collections = std::map<std::string, Collection>;

std::string itemTypeOf(const Leaf& leaf) {
    static const std::regex list(R"((?:std::)?vector<(\w+::\w+(?:Data|ObjectID)|\w+::ObjectID)>)");
    std::smatch match;
    return std::regex_match(leaf.parentType, match, list) ? match.str(1) : "";
}

Collections collectionsOf(const Entries& events) {
    Collections collections;
    for (const Leaf& leaf : events.leaves()) {
        const std::size_t dot = leaf.name.find('.');
        if (dot == std::string::npos || leaf.depth == 0)
            continue;
        const std::string name = leaf.name.substr(0, dot);
        if (!collections.contains(name))
            collections[name] = {name, itemTypeOf(leaf), {}};
        collections[name].members[leaf.name.substr(dot + 1)] = &leaf;
    }
    return collections;
}

bool hasVector(const Collection& collection, const std::string& name) {
    return std::ranges::all_of(std::array{".x", ".y", ".z"},
                               [&](const char* axis) { return collection.members.contains(name + axis); });
}

/// Calorimeter hits, clusters and vertices have positions too.
bool holdsTrackerHits(const Collection& collection) {
    static const std::regex tracker(R"(.*::(Sim)?TrackerHit(3D|Plane)?Data)");
    if (!hasVector(collection, "position"))
        return false;
    return collection.type.empty() ? !collection.find({"energy", "chi2", "integral"})
                                   : std::regex_match(collection.type, tracker);
}

/// Someone's own records, which name their layers or truth as no EDM4hep hit does.
bool isPlainRecord(const Collection& collection) {
    static const std::regex role("(layer|volume|module|particle|hit_?id|event).*", std::regex::icase);
    return collection.type.empty() && std::ranges::any_of(collection.members, [](const auto& member) {
               return std::regex_match(member.first, role);
           });
}

edm4hep::Shape shapeNamed(const std::string& name) {
    static const std::regex barrel("barrel", std::regex::icase), disc("endcap|dis[ck]", std::regex::icase);
    const bool isBarrel = std::regex_search(name, barrel), isDisc = std::regex_search(name, disc);
    return isBarrel == isDisc ? edm4hep::Shape::Unknown : isBarrel ? edm4hep::Shape::Barrel : edm4hep::Shape::Disc;
}

std::optional<Collection> findRelation(const Collections& all, std::initializer_list<std::string> names) {
    for (const std::string& name : names)
        if (const auto found = all.find(name); found != all.end() && found->second.find({"index"}))
            return found->second;
    return std::nullopt;
}

HitCollection asHits(const Collection& collection, const Collections& all) {
    const std::string stem = '_' + collection.name + '_';
    // Until 2023, podio numbered a collection's relations.
    HitCollection hits{collection, HitKind::Simulated, shapeNamed(collection.name),
                       findRelation(all, {stem + "particle", stem + "MCParticle", collection.name + "#0"})};
    if (collection.type.empty() ? hits.relation || collection.find({"momentum.x", "pathLength"})
                                : collection.type.ends_with("::SimTrackerHitData"))
        return hits;
    hits.kind = collection.find({"positionError.xx"}) ? HitKind::Eic
                : collection.find({"du"})             ? HitKind::Plane
                                                      : HitKind::Point;
    hits.relation = findRelation(all, {stem + "rawHit"});
    return hits;
}

/// Which hits a link joins shows only in its values, so those of other detectors are found too.
void addLinkFrom(const Collection& end, const Collections& all, PodioLayout& layout) {
    using Ends = std::pair<std::string_view, std::string>;
    for (const auto& [one, other] :
         {Ends{"_from", "_to"}, Ends{"_rec", "_sim"}, Ends{"_rawHit", "_simHit"}, Ends{"#0", "#1"}}) {
        if (!end.name.ends_with(one) || !end.find({"index"}))
            continue;
        const std::string stem = end.name.substr(0, end.name.size() - one.size());
        const auto owner = all.find(stem.starts_with('_') ? stem.substr(1) : stem);
        const std::string type = owner == all.end() ? "" : owner->second.type;
        const bool mayLinkHits =
            type.empty() ? one != "#0" : type == "podio::LinkData" || type.find("Tracker") != std::string::npos;
        if (const std::optional<Collection> partner = findRelation(all, {stem + other}); partner && mayLinkHits)
            layout.links.emplace_back(end, *partner);
    }
}

} // namespace

const Leaf* Collection::find(std::initializer_list<std::string_view> names) const {
    for (const std::string_view member : names)
        if (const auto found = members.find(member); found != members.end())
            return found->second;
    return nullptr;
}

PodioLayout findPodioLayout(const Entries& events) {
    const Collections all = collectionsOf(events);
    PodioLayout layout;
    for (const auto& [name, collection] : all) {
        layout.hasPodioTypes |= collection.type.starts_with("edm4");
        if (holdsTrackerHits(collection))
            layout.hits.push_back(asHits(collection, all));
        else if (collection.type.ends_with("::MCParticleData") ||
                 (collection.type.empty() && (name.starts_with("MCParticle") || collection.find({"generatorStatus"}))))
            layout.particles.push_back(collection);
        else if (collection.find({"eventNumber"}) && (!layout.header || name == "EventHeader"))
            layout.header = collection;
        else
            addLinkFrom(collection, all, layout);
    }
    if (std::ranges::any_of(layout.hits, isPlainRecord))
        return {};
    std::ranges::stable_partition(layout.particles,
                                  [](const Collection& particles) { return particles.name.starts_with("MCParticle"); });
    return layout;
}

} // namespace seedbed::readers
