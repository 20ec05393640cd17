#pragma once

#include "compute/input/dataset/dataset.h"

#include <array>
#include <unordered_map>

namespace seedbed {

/// Whose each hit of one event is, by the hit's id.
class HitOwners {
public:
    /// What stands in place of a row of Truth::particles.
    static constexpr std::uint32_t nobody = 0x7ffffffe;
    static constexpr std::uint32_t unlabelled = 0x7fffffff;

    /// The event must have truth.
    explicit HitOwners(const Event& event);

    /// The lowest row of Truth::particles that owns all three hits, unless one of them is unlabelled.
    std::uint32_t ownerOfAll(std::uint64_t bottomId, std::uint64_t middleId, std::uint64_t topId) const {
        const Entry bottom = entryOf(bottomId), middle = entryOf(middleId), top = entryOf(topId);
        if (bottom == unlabelled || middle == unlabelled || top == unlabelled)
            return unlabelled;
        if ((bottom | middle | top) & severalOwners)
            return lowestCommonOwner(bottom, middle, top);
        return bottom == middle && middle == top ? bottom : nobody;
    }

    /// The same for the hits that are labelled, and `unlabelled` only if none is.
    std::uint32_t ownerOfLabelled(std::array<std::uint64_t, 3> ids) const;

private:
    /// A hit's only owner, `nobody` or `unlabelled`; or else the hit's own row, marked with `severalOwners`.
    using Entry = std::uint32_t;
    static constexpr Entry severalOwners = 0x80000000;

    Entry entryOf(std::uint64_t id) const { return m_dense.empty() ? m_sparse.at(id) : m_dense[id]; }
    Entry entryOfRow(std::uint32_t row) const;
    std::span<const std::uint32_t> ownersOf(const Entry& entry) const;
    std::uint32_t lowestCommonOwner(Entry bottom, Entry middle, Entry top) const;

    std::shared_ptr<const Truth> m_truth;
    std::vector<Entry> m_dense;
    std::unordered_map<std::uint64_t, Entry> m_sparse;
};

/// What matching needs of one event's truth.
struct EventTruth {
    std::uint64_t number = 0;
    Table particles; ///< Truth::particles
    Column layers;   ///< how many each of them hits
    HitOwners owners;
    Column curvatures; ///< Truth::curvatures
};

/// An entry for each event of a batch, empty where it has no truth. Only the input decides it, so a pipeline keeps it
/// from edit to edit.
using TruthIndex = std::vector<std::optional<EventTruth>>;

TruthIndex indexTruth(const Dataset& data, EventRange events);

/// The index as one study sees it: with the momenta that estimates give in its field, in T, and without the events that
/// are flagged as left out. Nothing if that is the index as it is.
std::optional<TruthIndex> adaptedIndex(const TruthIndex& index, double field, const std::vector<bool>& leftOut);

} // namespace seedbed
