#include "compute/input/experiments/listed_particles.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace seedbed {
namespace {

/// The particles that made an event's hits.
struct OwnerCount {
    std::size_t all = 0;
    std::size_t unlisted = 0;
};

OwnerCount countOwners(const RawEvent& event) {
    std::unordered_set<std::uint64_t> owners;
    for (const RawTruth::Link& link : event.truth->links)
        owners.insert(link.particleId);
    owners.erase(0);
    const std::size_t all = owners.size();
    const Column& listed = event.truth->particles["particle_id"];
    for (std::size_t row = 0; row < listed.size(); ++row)
        owners.erase(listed.integer(row));
    return {all, owners.size()};
}

std::size_t listedIn(const RawEvent& event) {
    return event.truth->particles.rowCount();
}

bool namesAParticle(const RawEvent& event) {
    return std::ranges::any_of(event.truth->links, &RawTruth::Link::particleId);
}

bool listsAnOwner(const RawEvent& event) {
    // In sound files one of the first links ends the search.
    return event.truth->particles["particle_id"].visit([&](const auto& ids) {
        return std::ranges::any_of(event.truth->links, [&](const RawTruth::Link& link) {
            return link.particleId != 0 &&
                   std::ranges::any_of(ids, [&](std::uint64_t id) { return id == link.particleId; });
        });
    });
}

/// A photon or two may leave only the hits of their secondaries, but several particles do not.
void requireEachEventsOwn(std::span<const RawEvent> events, const std::string& file) {
    constexpr std::size_t several = 5;
    const std::vector<bool> fits = mapped(events, listsAnOwner);
    const bool noneFits = std::ranges::none_of(fits, std::identity());
    for (std::size_t i = 0; i < events.size(); ++i) {
        const RawEvent& event = events[i];
        if (fits[i] || listedIn(event) == 0 || !namesAParticle(event))
            continue;
        if (noneFits || (listedIn(event) >= several && countOwners(event).all >= several))
            throw InputError({file},
                             fmt::format("lists none of the particles that made the hits {}in {}",
                                         noneFits ? "" : fmt::format("of event {} ", event.number), event.file),
                             "Give the particles of these events, with the same ids");
    }
}

/// A file that omits particles on purpose does so throughout, and not only at its end.
void requireWholeList(std::span<const RawEvent> events, const std::string& file) {
    constexpr double chance = 1e-6;
    constexpr std::size_t fewestLost = 10;
    OwnerCount end;
    for (bool listsAny = false; !listsAny && events.size() > 1; events = events.first(events.size() - 1)) {
        const OwnerCount count = countOwners(events.back());
        end = {end.all + count.all, end.unlisted + count.unlisted};
        listsAny = listedIn(events.back()) > 0;
    }
    if (end.unlisted < fewestLost)
        return;
    std::size_t before = 0;
    for (const RawEvent& event : events) {
        const OwnerCount count = countOwners(event);
        if (count.unlisted > 0)
            return;
        before += count.all;
    }
    if (std::pow(static_cast<double>(end.all) / static_cast<double>(before + end.all), end.unlisted) < chance)
        throw InputError({file},
                         fmt::format("seems to be cut off: it lists every particle that made a hit up to event {}, and "
                                     "lacks {} of the {} after that",
                                     events.back().number, withCommas(end.unlisted), withCommas(end.all)),
                         "Give the whole file, or remove the later events from the hits");
}

} // namespace

void requireParticlesOfHits(std::span<const RawEvent> events, const std::string& file) {
    requireEachEventsOwn(events, file);
    requireWholeList(events, file);
}

} // namespace seedbed
