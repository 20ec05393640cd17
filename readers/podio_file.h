#pragma once

#include "compute/input/edm4hep/edm4hep_stream.h"
#include "readers/entries.h"

#include <functional>
#include <map>
#include <optional>

namespace seedbed::readers {

/// The leaves "NAME.member". podio stores each collection so, and each of its relations.
struct Collection {
    std::string name;
    std::string type; ///< such as "edm4hep::SimTrackerHitData"; empty if another program than podio wrote it
    std::map<std::string, const Leaf*, std::less<>> members;

    /// The first of these that it has, or null.
    const Leaf* find(std::initializer_list<std::string_view> names) const;
};

struct HitCollection : Collection {
    edm4hep::HitKind kind = edm4hep::HitKind::Point;
    edm4hep::Shape shape = edm4hep::Shape::Unknown;
    std::optional<Collection> relation; ///< to particles if it is simulated, and else to raw hits
};

/// What the names and types of the events' leaves tell.
struct PodioLayout {
    std::vector<HitCollection> hits;                      ///< by name
    std::vector<Collection> particles;                    ///< the generator's and the simulation's own come first
    std::vector<std::pair<Collection, Collection>> links; ///< the two ends of whatever may link hits
    std::optional<Collection> header;
    bool hasPodioTypes = false;
};

PodioLayout findPodioLayout(const Entries& events);

/// What a file says of its collections.
struct PodioMetadata {
    std::map<std::uint32_t, std::string> names;   ///< by id
    std::map<std::string, std::string> encodings; ///< of cellID, by name
    bool listsIds = false;                        ///< otherwise the ids are those that podio would give
};

/// Gives the tree or RNTuple of a name, or null.
using EntriesOpener = std::function<std::unique_ptr<Entries>(const std::string& name)>;

PodioMetadata readPodioMetadata(Entries& events, const std::string& category, const EntriesOpener& open);

} // namespace seedbed::readers
