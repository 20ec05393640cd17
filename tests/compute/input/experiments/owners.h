#pragma once

#include "tests/compute/input/loading/loading.h"

namespace seedbed::test {

/// Each hit's particle ids, or "noise", or "?" if it is unlabelled.
inline std::string ownersOf(const std::shared_ptr<const Event>& event) {
    const Truth& truth = *event->truth;
    std::string text;
    for (std::size_t hit = 0; hit < truth.labelled.size(); ++hit) {
        const auto rows = std::span(truth.owners).first(truth.ownerStarts[hit + 1]).subspan(truth.ownerStarts[hit]);
        text +=
            rows.empty() ? (truth.labelled[hit] ? "noise" : "?") : spelled(truth.particles["particle_id"].gather(rows));
        text += ';';
    }
    return text;
}

/// A column of an event's particles, by rising id.
inline std::string particlesOf(const Dataset& data, std::string_view column, std::size_t event = 0) {
    return data.event(event)->truth ? spelled(data.event(event)->truth->particles[column]) : "no truth";
}

/// Each event's number and its hits' x, as in "0:1 2;1:;".
inline std::string eventsOf(const Dataset& data) {
    std::string text;
    for (const Event& event : allEvents(data))
        text += std::to_string(event.number) + ":" + spelled(event.hits["x"]) + ";";
    return text;
}

} // namespace seedbed::test
