#pragma once

#include "compute/input/events/raw_event.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace seedbed {

struct Extent {
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();

    void include(const Extent& other) {
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }
};

/// Where some hits of one layer lie.
struct LayerSpread {
    LayerKey key;
    Extent r;
    Extent z;
    std::uint64_t hits = 0;

    const Extent& along(Axis axis) const { return axis == Axis::R ? r : z; }
    void include(const LayerSpread& other) {
        key = other.key;
        r.include(other.r);
        z.include(other.z);
        hits += other.hits;
    }
};

/// An event as far as its own file decides it, which is how the column cache keeps it. The other files still decide
/// its columns' types, its layers' numbers and perhaps its own number.
struct GroupedEvent {
    std::uint64_t number = 0;
    Table hits;                      ///< layer by layer
    std::vector<LayerSpread> layers; ///< those that have hits, by rising key
    std::shared_ptr<const Truth> truth;
};

inline auto membersOf(Truth& truth) {
    return std::tie(truth.particles, truth.ownerStarts, truth.owners, truth.labelled, truth.curvatures, truth.evidence,
                    truth.weights);
}

inline auto membersOf(GroupedEvent& event) {
    return std::tie(event.number, event.hits, event.layers, event.truth);
}

/// The hits whose position is missing or not finite.
struct LeftOut {
    std::uint64_t count = 0;
    std::string firstPlace;

    void include(const LeftOut& later) {
        firstPlace = count > 0 ? firstPlace : later.firstPlace;
        count += later.count;
    }
};

inline auto membersOf(LeftOut& leftOut) {
    return std::tie(leftOut.count, leftOut.firstPlace);
}

GroupedEvent groupByLayer(const RawEvent& raw, Beam beam, LeftOut& leftOut);

/// The event with only its own layers.
Event asEvent(const GroupedEvent& grouped);
/// The event in a layout that has all of its layers.
Event asEvent(const GroupedEvent& grouped, const Layout& layout);

} // namespace seedbed
