#include "compute/stages/truth/truth_index.h"

#include "compute/base/core/parallel.h"
#include "compute/base/primitives/numbers.h"

#include <algorithm>
#include <utility>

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

/// The room that one event takes in a TruthIndex. Without truth, that is a hash table of one free slot.
struct OwnerRoom {
    shared::OwnerMap map{.hashSlots = 1};
    std::uint64_t words = HASH_SLOT_WORDS;
    std::uint32_t listWords = 0;
    std::uint32_t firstListWord = 0;
};

OwnerRoom roomFor(const Event& event) {
    const std::uint64_t count = event.hits.rowCount();
    if (count == 0)
        return {};
    OwnerRoom room{{.hashSlots = 2 * count}, HASH_SLOT_WORDS * 2 * count};
    event.hits["hit_id"].visit([&](const auto& ids) {
        // Most formats number their hits, and then a plain array is both smaller and faster.
        const auto [lowest, highest] = std::ranges::minmax(ids);
        if (const auto span = static_cast<std::uint64_t>(highest - lowest); span < room.words)
            room = {{.lowestId = static_cast<std::uint64_t>(lowest)}, span + 1};
    });
    const std::vector<std::uint32_t>& starts = event.truth->ownerStarts;
    for (std::size_t row = 0; row < count; ++row)
        room.listWords += starts[row + 1] - starts[row] > 1 ? starts[row + 1] - starts[row] + 1 : 0;
    return room;
}

void enterOwners(const Event& event, const OwnerRoom& room, std::uint32_t firstParticle, TruthIndex<Host>& index) {
    const Truth& truth = *event.truth;
    std::uint32_t listEnd = room.firstListWord;
    const auto ownersOf = [&](std::size_t row) {
        const std::uint32_t first = truth.ownerStarts[row], end = truth.ownerStarts[row + 1];
        if (end - first < 2)
            return first < end ? firstParticle + truth.owners[first] : truth.labelled[row] ? NOBODY : UNLABELLED;
        const std::uint32_t list = listEnd;
        for (std::uint32_t i = first; i < end; ++i)
            index.lists[listEnd++] = firstParticle + truth.owners[i];
        index.lists[listEnd++] = NOBODY;
        return SEVERAL_OWNERS + list;
    };
    event.hits["hit_id"].visit([&](const auto& ids) {
        for (std::size_t row = 0; row < ids.size(); ++row) {
            const auto id = static_cast<std::uint64_t>(ids[row]);
            std::uint32_t* slot = &index.words[shared::ownerWordOf(room.map, index.words.data(), id)];
            slot[0] = ownersOf(row);
            if (room.map.hashSlots > 0) {
                slot[1] = static_cast<std::uint32_t>(id);
                slot[2] = id >> 32;
            }
        }
    });
}

TruthIndex<Host> indexOnHost(const std::vector<std::shared_ptr<const Event>>& events) {
    TruthIndex<Host> index{std::vector<EventTruth>(events.size())};
    std::vector<OwnerRoom> rooms(events.size());
    parallelFor(events.size(), [&](std::size_t i) {
        if (!events[i]->truth)
            return;
        index.events[i] = {events[i]->number, events[i]->truth, countLayersHit(*events[i])};
        rooms[i] = roomFor(*events[i]);
    });
    std::uint64_t words = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
        rooms[i].map.firstWord = std::exchange(words, words + rooms[i].words);
        rooms[i].firstListWord = index.lists.size();
        index.lists.resize(index.lists.size() + rooms[i].listWords);
        index.maps.push_back(rooms[i].map);
        index.events[i].firstParticle = index.particleIds.size();
        if (events[i]->truth) {
            const auto ids = events[i]->truth->particles["particle_id"].values<std::uint64_t>();
            index.particleIds.insert(index.particleIds.end(), ids.begin(), ids.end());
        }
    }
    index.words.resize(words, UNLABELLED);
    parallelFor(events.size(), [&](std::size_t i) {
        if (events[i]->truth)
            enterOwners(*events[i], rooms[i], index.events[i].firstParticle, index);
    });
    return index;
}

} // namespace

bool hasTruth(const Dataset& data) {
    return std::ranges::any_of(data.events, &EventEntry::hasTruth);
}

template <class Backend>
TruthIndex<Backend> indexTruth(Backend& backend, const Dataset& data, EventRange events) {
    if (std::ranges::none_of(std::span(data.events).subspan(events.first, events.size()), &EventEntry::hasTruth))
        return {std::vector<EventTruth>(events.size())};
    TruthIndex<Host> index = indexOnHost(data.fetch(events));
    return {std::move(index.events), backend.upload(index.particleIds), backend.upload(index.maps),
            backend.upload(index.words), backend.upload(index.lists)};
}

template TruthIndex<Host> indexTruth(Host&, const Dataset&, EventRange);
template TruthIndex<Stream> indexTruth(Stream&, const Dataset&, EventRange);

HitOwners<Host> ownersOfHits(Host& /*host*/, const TruthIndex<Host>& index, const Hits<Host>& hits) {
    HitOwners<Host> owners;
    hits.table["hit_id"].visit([&](const auto& ids) {
        for (std::uint32_t event = 0; event < index.maps.size(); ++event)
            for (auto row = hits.segments.eventStart(event); row < hits.segments.eventStart(event + 1); ++row)
                owners.push_back(index.words[shared::ownerWordOf(index.maps[event], index.words.data(),
                                                                 static_cast<std::uint64_t>(ids[row]))]);
    });
    return owners;
}

HitOwners<Stream> ownersOfHits(Stream& stream, const TruthIndex<Stream>& index, const Hits<Stream>& hits) {
    if (index.maps.empty())
        return {};
    std::vector<std::uint32_t> eventStarts;
    for (std::uint32_t event = 0; event <= hits.segments.eventCount(); ++event)
        eventStarts.push_back(hits.segments.eventStart(event));
    auto owners = stream.allocate<std::uint32_t>(hits.segments.hitCount());
    stream.launch({"stages/truth/truth.cl", "findHitOwners"}, Shape::items(owners.size()), hits.table.words(),
                  primitives::planesOf(columnOf(hits.table, "hit_id")), stream.upload(eventStarts),
                  hits.segments.eventCount(), index.maps, index.words, owners);
    return owners;
}

} // namespace seedbed
