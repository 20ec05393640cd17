#include "compute/stages/truth/truth_index.h"

#include "compute/base/core/parallel.h"
#include "compute/input/true_tracks/estimates.h"

#include <algorithm>

namespace seedbed {
namespace {

std::vector<std::uint32_t> countLayersHit(const Event& event) {
    const Truth& truth = *event.truth;
    std::vector<std::uint32_t> counts(truth.particles.rowCount());
    std::vector<std::uint32_t> countedUpTo(counts.size());
    const bool eachHit = !event.hasLayers() && event.layerStarts.size() == 2;
    for (std::uint32_t end = 1; end < event.layerStarts.size(); ++end) {
        for (auto i = truth.ownerStarts[event.layerStarts[end - 1]]; i < truth.ownerStarts[event.layerStarts[end]];
             ++i) {
            counts[truth.owners[i]] += eachHit || countedUpTo[truth.owners[i]] != end;
            countedUpTo[truth.owners[i]] = end;
        }
    }
    return counts;
}

} // namespace

HitOwners::HitOwners(const Event& event) : m_truth(event.truth) {
    event.hits["hit_id"].visit([&](const auto& ids) {
        const auto largest = static_cast<std::uint64_t>(ids.empty() ? 0 : std::ranges::max(ids));
        // Most formats number their hits, and then a plain array is ten times as fast as hashing.
        if (largest / 16 <= ids.size())
            m_dense.resize(largest + 1);
        for (std::uint32_t row = 0; row < ids.size(); ++row) {
            const auto id = static_cast<std::uint64_t>(ids[row]);
            (m_dense.empty() ? m_sparse[id] : m_dense[id]) = entryOfRow(row);
        }
    });
}

inline HitOwners::Entry HitOwners::entryOfRow(std::uint32_t row) const {
    const std::uint32_t first = m_truth->ownerStarts[row];
    const std::uint32_t count = m_truth->ownerStarts[row + 1] - first;
    if (count == 0)
        return m_truth->labelled[row] ? nobody : unlabelled;
    return count == 1 ? m_truth->owners[first] : row | severalOwners;
}

std::span<const std::uint32_t> HitOwners::ownersOf(const Entry& entry) const {
    if (!(entry & severalOwners))
        return {&entry, 1};
    const std::uint32_t* ends = &m_truth->ownerStarts[entry & ~severalOwners];
    return std::span(m_truth->owners).subspan(ends[0], ends[1] - ends[0]);
}

std::uint32_t HitOwners::lowestCommonOwner(Entry bottom, Entry middle, Entry top) const {
    for (const std::uint32_t owner : ownersOf(bottom))
        if (std::ranges::binary_search(ownersOf(middle), owner) && std::ranges::binary_search(ownersOf(top), owner))
            return owner;
    return nobody;
}

std::uint32_t HitOwners::ownerOfLabelled(std::array<std::uint64_t, 3> ids) const {
    const auto isUnlabelled = [this](std::uint64_t id) { return entryOf(id) == unlabelled; };
    if (const auto* labelled = std::ranges::find_if_not(ids, isUnlabelled); labelled != ids.end())
        std::ranges::replace_if(ids, isUnlabelled, std::uint64_t{*labelled});
    return ownerOfAll(ids[0], ids[1], ids[2]);
}

TruthIndex indexTruth(const Dataset& data, EventRange events) {
    TruthIndex index(events.size());
    parallelFor(events.size(), [&](std::size_t i) {
        if (!data.events[events.first + i].hasTruth)
            return;
        const std::shared_ptr<const Event> event = data.event(events.first + i);
        index[i] = {event->number, event->truth->particles, countLayersHit(*event), HitOwners(*event),
                    event->truth->curvatures};
    });
    return index;
}

std::optional<TruthIndex> adaptedIndex(const TruthIndex& index, double field, const std::vector<bool>& leftOut) {
    const auto hasEstimates = [](const std::optional<EventTruth>& event) {
        return event && event->curvatures.size() > 0;
    };
    if (std::ranges::none_of(index, hasEstimates) && std::ranges::count(leftOut, true) == 0)
        return std::nullopt;
    TruthIndex adapted(index.size());
    for (std::size_t i = 0; i < index.size(); ++i)
        if (std::optional<EventTruth>& event = adapted[i] = leftOut[i] ? std::nullopt : index[i]; event)
            event->particles = withEstimatedMomenta(event->particles, event->curvatures.values<float>(), field);
    return adapted;
}

} // namespace seedbed
