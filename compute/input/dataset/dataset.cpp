#include "compute/input/dataset/dataset.h"

#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/event_store.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

namespace seedbed {

std::shared_ptr<const Event> Dataset::event(std::size_t position) const {
    return store->get(position);
}

std::vector<std::shared_ptr<const Event>> Dataset::fetch(EventRange range, const std::stop_token& stop) const {
    std::vector<std::shared_ptr<const Event>> fetched;
    std::vector<std::size_t> absent;
    for (std::size_t i = 0; i < range.size(); ++i)
        if (!fetched.emplace_back(store->find(range.first + i)))
            absent.push_back(i);
    parallelFor(absent.size(), [&](std::size_t i) {
        throwIfStopped(stop);
        fetched[absent[i]] = event(range.first + absent[i]);
    });
    return fetched;
}

std::uint64_t countHits(const Dataset& data, EventRange events) {
    const std::span entries = std::span(data.events).subspan(events.first, events.size());
    return std::transform_reduce(entries.begin(), entries.end(), std::uint64_t{0}, std::plus<std::uint64_t>(),
                                 std::mem_fn(&EventEntry::hitCount));
}

Beam beamOf(const Study& study) {
    const std::vector<double> beam = study[settings::inputBeam];
    return {static_cast<float>(beam[0]), static_cast<float>(beam[1])};
}

EventEntry entryOf(const Event& event) {
    const auto gives = [&](std::string_view name) {
        const Column* column = event.truth ? event.truth->particles.find(name) : nullptr;
        return column && holdsAValue(*column);
    };
    EventEntry entry{.number = event.number,
                     .hitCount = static_cast<std::uint32_t>(event.hits.rowCount()),
                     .particleCount = static_cast<std::uint32_t>(event.truth ? event.truth->particles.rowCount() : 0),
                     .hasTruth = event.truth != nullptr,
                     .givesPt = gives("pt"),
                     .givesEta = gives("eta"),
                     .givesVertex = gives("vr"),
                     .evidence = event.truth ? event.truth->evidence : EventEvidence()};
    for (std::size_t end = 1; end < event.layerStarts.size(); ++end)
        entry.largestLayer = std::max(entry.largestLayer, event.layerStarts[end] - event.layerStarts[end - 1]);
    return entry;
}

void keepFullestEvent(Dataset& data) {
    const auto entry = std::ranges::max_element(data.events, {}, &EventEntry::hitCount);
    data.fullest = data.events.empty() ? nullptr : data.event(entry - data.events.begin());
    data.labelledInFullest.clear();
    if (!data.fullest || !data.fullest->truth)
        return;
    const auto labels = data.fullest->truth->labelled.begin();
    const std::vector<std::uint32_t>& starts = data.fullest->layerStarts;
    for (std::size_t end = 1; end < starts.size(); ++end)
        data.labelledInFullest.push_back(std::count(labels + starts[end - 1], labels + starts[end], 1));
}

void holdEvents(Dataset& data, std::vector<Event> events) {
    data.store = std::make_shared<EventStore>(nullptr, std::numeric_limits<std::uint64_t>::max());
    data.events.clear();
    data.layerHits.clear();
    for (Event& given : events) {
        const std::shared_ptr<const Event> event = data.store->put(data.events.size(), std::move(given));
        data.events.push_back(entryOf(*event));
        for (std::size_t end = 1; end < event->layerStarts.size(); ++end) {
            data.layerHits.resize(std::max(data.layerHits.size(), end));
            data.layerHits[end - 1] += event->layerStarts[end] - event->layerStarts[end - 1];
        }
    }
    keepFullestEvent(data);
}

} // namespace seedbed
