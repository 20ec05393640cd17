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
        const std::uint32_t first = truth.ownerStarts[event.layerStarts[end - 1]];
        const std::uint32_t count = truth.ownerStarts[event.layerStarts[end]] - first;
        for (const std::uint32_t owner : std::span(truth.owners).subspan(first, count))
            counts[owner] += (std::exchange(countedUpTo[owner], end) != end) | eachHit;
    }
    return counts;
}

/// One event's part of a TruthIndex. Without truth, that is a hash table of one free slot.
struct OwnerPart {
    shared::OwnerMap map{.hashSlots = 1};
    std::uint64_t wordCount = HASH_SLOT_WORDS;
    std::vector<std::uint32_t> lists;
};

OwnerPart planOwners(const Column& hitIds) {
    std::uint64_t lowest = UINT64_MAX, highest = 0;
    hitIds.visit([&](const auto& ids) {
        for (const auto id : ids) {
            lowest = std::min(lowest, static_cast<std::uint64_t>(id));
            highest = std::max(highest, static_cast<std::uint64_t>(id));
        }
    });
    const std::uint32_t slots = 2 * hitIds.size() + 1;
    const OwnerPart hashed{{.hashSlots = slots}, HASH_SLOT_WORDS * std::uint64_t{slots}};
    // Most formats number their hits, and then a plain array is both smaller and faster.
    return highest - lowest < hashed.wordCount ? OwnerPart{{.lowestId = lowest}, highest - lowest + 1} : hashed;
}

void enterOwners(const Event& event, std::uint32_t firstParticle, OwnerPart& part, std::uint32_t* words) {
    const Truth& truth = *event.truth;
    const auto listOf = [&](std::uint32_t first, std::uint32_t end) -> std::uint32_t {
        for (std::uint32_t i = first; i < end; ++i)
            part.lists.push_back(firstParticle + truth.owners[i]);
        part.lists.push_back(NOBODY);
        return SEVERAL_OWNERS + part.lists.size() - (end - first + 1);
    };
    event.hits["hit_id"].visit([&, map = part.map](const auto& ids) {
        for (std::size_t row = 0; row < ids.size(); ++row) {
            const auto id = static_cast<std::uint64_t>(ids[row]);
            const std::uint32_t first = truth.ownerStarts[row], end = truth.ownerStarts[row + 1];
            std::uint32_t* slot = words + shared::ownerWordOf(map, words, id);
            if (first == end)
                slot[0] = truth.labelled[row] ? NOBODY : UNLABELLED;
            else
                slot[0] = first + 1 == end ? firstParticle + truth.owners[first] : listOf(first, end);
            if (map.hashSlots > 0) {
                slot[1] = static_cast<std::uint32_t>(id);
                slot[2] = id >> 32;
            }
        }
    });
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
