#pragma once

#include "compute/base/core/error.h"
#include "compute/base/table/column.h"
#include "kernels/stages/seeding/link_rules.h"

#include <optional>
#include <span>
#include <tuple>

namespace seedbed {

struct ChosenPair {
    std::uint32_t below = NO_LINK;
    std::uint32_t above = NO_LINK;
};

/// The pair of candidates with the least kink at `centre`, if that is within the cut. The lower ids win a tie.
/// Candidates are rows of `ids`, and `positionOf` takes one. Throws Cancelled if asked to stop.
template <class PositionOf>
ChosenPair straightestPair(shared::LinkVector centre, std::span<const std::uint32_t> belows,
                           std::span<const std::uint32_t> aboves, float mostKink, const Column& ids,
                           const PositionOf& positionOf, const std::stop_token& stop) {
    ChosenPair best;
    std::optional<std::tuple<float, std::uint64_t, std::uint64_t>> bestRank;
    for (const std::uint32_t below : belows) {
        throwIfStopped(stop);
        const shared::LinkVector in = shared::linkDirection(positionOf(below), centre);
        for (const std::uint32_t above : aboves) {
            const float kink = shared::kinkBetween(in, shared::linkDirection(centre, positionOf(above)));
            if (!(kink <= mostKink))
                continue;
            if (const std::tuple rank(kink, ids.integer(below), ids.integer(above)); !bestRank || rank < *bestRank) {
                bestRank = rank;
                best = {below, above};
            }
        }
    }
    return best;
}

} // namespace seedbed
