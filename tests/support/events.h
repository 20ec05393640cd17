#pragma once

#include "compute/input/dataset/dataset.h"

namespace seedbed::test {

inline std::vector<Event> allEvents(const Dataset& data) {
    std::vector<Event> events;
    for (const std::shared_ptr<const Event>& event : data.fetch({0, data.events.size()}))
        events.push_back(*event);
    return events;
}

inline void addEvent(Dataset& data, Event event) {
    std::vector<Event> events = allEvents(data);
    events.push_back(std::move(event));
    holdEvents(data, std::move(events));
}

template <class Edit>
void editEvents(Dataset& data, const Edit& edit) {
    std::vector<Event> events = allEvents(data);
    for (Event& event : events)
        edit(event);
    holdEvents(data, std::move(events));
}

inline Dataset datasetOf(std::vector<Event> events) {
    Dataset data;
    holdEvents(data, std::move(events));
    return data;
}

} // namespace seedbed::test
