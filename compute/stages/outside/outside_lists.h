#pragma once

#include "compute/input/outside/locate_hits.h"
#include "compute/input/outside/outside_results.h"
#include "compute/stages/hits/hits.h"

#include <stop_token>

namespace seedbed {

/// No particle leaves more, and the time to match a list goes as the square of its length.
constexpr std::size_t mostHitsOnOutsideTrack = 2000;
constexpr std::size_t hitsInOutsideSeed = 3;

/// What was not taken as the files have it. All but the first two count seeds or tracks.
struct OutsideFlaws {
    std::uint64_t listed = 0;
    std::uint64_t eventsLacking = 0; ///< that have hits, and are in no file
    std::uint64_t withRepeats = 0;   ///< of a hit, which counts once
    std::uint64_t deselected = 0;    ///< that lost a hit to `input.where`
    std::uint64_t tooShort = 0;      ///< under three hits in the file: a seed is left out, and a track stays
    std::uint64_t tooLong = 0;       ///< a seed keeps its first three hits, and a track is left out
};

/// Another program's seeds or tracks for a batch, on the host. A seed has three hits, and a track at least one.
struct OutsideLists {
    Table hits;                           ///< the grid's
    std::vector<std::uint32_t> rows;      ///< of those, list after list, each in the order of flight
    std::vector<std::uint32_t> starts{0}; ///< of each list's rows, then the end of the last
    std::vector<std::uint32_t> eventStarts{0};
    std::vector<std::uint64_t> ids; ///< as in the files
    std::vector<float> weights;
    OutsideFlaws flaws;

    std::size_t count() const { return ids.size(); }
    std::span<const std::uint32_t> operator[](std::size_t list) const {
        return std::span(rows).subspan(starts[list], starts[list + 1] - starts[list]);
    }
};

struct OutsideRequest {
    const OutsideResults& results;
    ResultKind kind;
    ResultChecks checks;
    const Dataset& data;
    EventRange events;
    std::stop_token stop;
};

/// `hits` and `segments` are the grid's. Throws InputError, and Cancelled if asked to stop.
OutsideLists listOutsideResults(const OutsideRequest& request, const Table& hits, const Segments& segments);

} // namespace seedbed
