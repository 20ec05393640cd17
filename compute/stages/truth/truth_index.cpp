#include "compute/stages/truth/truth_index.h"

#include "compute/base/core/parallel.h"
#include "compute/base/primitives/numbers.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace seedbed {
namespace {

std::span<const std::uint32_t> ownersInLayer(const Event& event, std::size_t layer) {
    const Truth& truth = *event.truth;
    return {truth.owners.data() + truth.ownerStarts[event.layerStarts[layer]],
            truth.owners.data() + truth.ownerStarts[event.layerStarts[layer + 1]]};
}

std::vector<std::uint32_t> countLayersHit(const Event& event) {
    constexpr std::size_t layersInMask = 64;
    const std::size_t layerCount = event.layerStarts.size() - 1;
    std::vector<std::uint32_t> counts(event.truth->particles.rowCount());
    if (!event.hasLayers() && layerCount == 1) {
        for (const std::uint32_t owner : ownersInLayer(event, 0))
            ++counts[owner];
        return counts;
    }
    for (std::size_t first = 0; first < layerCount; first += layersInMask) {
        std::vector<std::uint64_t> masks(counts.size());
        for (std::size_t layer = first; layer < std::min(first + layersInMask, layerCount); ++layer)
            for (const std::uint32_t owner : ownersInLayer(event, layer))
                masks[owner] |= std::uint64_t{1} << (layer - first);
        for (std::size_t particle = 0; particle < counts.size(); ++particle)
            counts[particle] += std::popcount(masks[particle]);
    }
    return counts;
}

/// One event's part of a TruthIndex. Without truth, that is a hash table of one free slot.
struct OwnerPart {
    shared::OwnerMap map{.hashSlots = 1};
    std::uint64_t wordCount = HASH_SLOT_WORDS;
    std::vector<std::uint32_t> lists;
};

/// The lowest and the highest.
using IdRange = std::pair<std::uint64_t, std::uint64_t>;

IdRange rangeOfIds(const Column& hitIds) {
    const auto hullOf = [](IdRange one, IdRange other) {
        return IdRange(std::min(one.first, other.first), std::max(one.second, other.second));
    };
    const auto alone = [](auto id) { return IdRange(static_cast<std::uint64_t>(id), static_cast<std::uint64_t>(id)); };
    return hitIds.visit([&](const auto& ids) {
        return std::transform_reduce(ids.begin(), ids.end(), IdRange(UINT64_MAX, 0), hullOf, alone);
    });
}

OwnerPart planOwners(const Column& hitIds) {
    const auto [lowest, highest] = rangeOfIds(hitIds);
    const std::uint32_t slots = 2 * hitIds.size() + 1;
    const OwnerPart hashed{{.hashSlots = slots}, HASH_SLOT_WORDS * std::uint64_t{slots}};
    // Most formats number their hits, and then a plain array is both smaller and faster.
    return highest - lowest < hashed.wordCount ? OwnerPart{{.lowestId = lowest}, highest - lowest + 1} : hashed;
}

/// Appends a shared hit's owners, and gives the word that points to them.
std::uint32_t listOwners(std::span<const std::uint32_t> owners, std::uint32_t firstParticle,
                         std::vector<std::uint32_t>& lists) {
    const std::uint32_t word = SEVERAL_OWNERS + lists.size();
    for (const std::uint32_t owner : owners)
        lists.push_back(firstParticle + owner);
    lists.push_back(NOBODY);
    return word;
}

/// Calls `put` with each hit's id and the word for its owners.
template <class Put>
void forEachOwnerWord(const Event& event, std::uint32_t firstParticle, std::vector<std::uint32_t>& lists, Put put) {
    event.hits["hit_id"].visit([&event, &lists, firstParticle, put](const auto& column) {
        const std::span ids(column);
        const std::span starts(event.truth->ownerStarts), owners(event.truth->owners);
        const std::span labelled(event.truth->labelled);
        for (std::size_t row = 0; row < ids.size(); ++row) {
            const auto id = static_cast<std::uint64_t>(ids[row]);
            const std::uint32_t first = starts[row], count = starts[row + 1] - first;
            if (count == 1) [[likely]]
                put(id, firstParticle + owners[first]);
            else if (count == 0)
                put(id, labelled[row] ? NOBODY : UNLABELLED);
            else
                put(id, listOwners(owners.subspan(first, count), firstParticle, lists));
        }
    });
}

void enterOwners(const Event& event, std::uint32_t firstParticle, OwnerPart& part, std::uint32_t* words) {
    const auto intoArray = [own = words + part.map.firstWord, lowest = part.map.lowestId](
                               std::uint64_t id, std::uint32_t word) { own[id - lowest] = word; };
    const auto intoHashTable = [words, map = part.map](std::uint64_t id, std::uint32_t word) {
        std::uint32_t* slot = words + shared::ownerWordOf(map, words, id);
        slot[0] = word;
        slot[1] = static_cast<std::uint32_t>(id);
        slot[2] = id >> 32;
    };
    if (part.map.hashSlots == 0)
        forEachOwnerWord(event, firstParticle, part.lists, intoArray);
    else
        forEachOwnerWord(event, firstParticle, part.lists, intoHashTable);
}

TruthIndex<Host> indexOnHost(const std::vector<std::shared_ptr<const Event>>& events) {
    TruthIndex<Host> index{std::vector<EventTruth>(events.size())};
    std::vector<OwnerPart> parts(events.size());
    parallelFor(events.size(), [&](std::size_t i) {
        if (!events[i]->truth)
            return;
        index.events[i] = {events[i]->number, events[i]->truth, countLayersHit(*events[i])};
        parts[i] = planOwners(events[i]->hits["hit_id"]);
    });
    std::uint64_t wordCount = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
        parts[i].map.firstWord = std::exchange(wordCount, wordCount + parts[i].wordCount);
        index.events[i].firstParticle = index.particleIds.size();
        if (events[i]->truth) {
            const auto ids = events[i]->truth->particles["particle_id"].values<std::uint64_t>();
            index.particleIds.insert(index.particleIds.end(), ids.begin(), ids.end());
        }
    }
    index.words.resize(wordCount, UNLABELLED);
    parallelFor(events.size(), [&](std::size_t i) {
        if (events[i]->truth)
            enterOwners(*events[i], index.events[i].firstParticle, parts[i], index.words.data());
    });
    for (const OwnerPart& part : parts) {
        index.maps.emplace_back(part.map).firstList = index.lists.size();
        index.lists.insert(index.lists.end(), part.lists.begin(), part.lists.end());
    }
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
    if constexpr (std::is_same_v<Backend, Host>)
        return index;
    else
        return {std::move(index.events), backend.upload(index.particleIds), backend.upload(index.maps),
                backend.upload(index.words), backend.upload(index.lists)};
}

template TruthIndex<Host> indexTruth(Host&, const Dataset&, EventRange);
template TruthIndex<Stream> indexTruth(Stream&, const Dataset&, EventRange);

HitOwners<Host> ownersOfHits(Host& /*host*/, const TruthIndex<Host>& index, const Hits<Host>& hits) {
    HitOwners<Host> owners(index.maps.empty() ? 0 : hits.segments.hitCount());
    hits.table["hit_id"].visit([&](const auto& ids) {
        for (std::uint32_t event = 0; event < index.maps.size(); ++event) {
            const shared::OwnerMap map = index.maps[event];
            const std::uint32_t end = hits.segments.eventStart(event + 1);
            for (std::uint32_t row = hits.segments.eventStart(event); row < end; ++row)
                owners[row] = shared::ownersOfId(map, index.words.data(), static_cast<std::uint64_t>(ids[row]));
        }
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
    // A CPU would search for the event anew in each work-item.
    const std::uint32_t run = stream.info().prefersSerialLoops() ? 1 << 14 : 1;
    const Shape shape = run > 1 ? Shape::groups(divideUp(owners.size(), run), 1) : Shape::items(owners.size());
    stream.launch({"stages/truth/truth.cl", "findHitOwners"}, shape, hits.table.words(),
                  primitives::planesOf(columnOf(hits.table, "hit_id")), stream.upload(eventStarts),
                  hits.segments.eventCount(), run, index.maps, index.words, owners);
    return owners;
}

} // namespace seedbed
