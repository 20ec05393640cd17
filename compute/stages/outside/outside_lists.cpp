#include "compute/stages/outside/outside_lists.h"

#include "compute/base/core/error.h"
#include "compute/input/outside/flight_order.h"

#include <algorithm>

namespace seedbed {
namespace {

constexpr std::uint32_t deselectedRow = UINT32_MAX;

/// For each row of the event's own hits.
std::vector<std::uint32_t> gridRowsOf(const Event& event, const Column& gridIds, std::uint32_t first,
                                      std::uint32_t end) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> byId;
    byId.reserve(end - first);
    for (std::uint32_t row = first; row < end; ++row)
        byId.emplace_back(gridIds.integer(row), row);
    std::ranges::sort(byId);
    const Column& ids = event.hits["hit_id"];
    std::vector<std::uint32_t> rows(ids.size());
    for (std::size_t own = 0; own < rows.size(); ++own) {
        const auto found = std::ranges::lower_bound(byId, std::pair(ids.integer(own), 0U));
        rows[own] = found != byId.end() && found->first == ids.integer(own) ? found->second : deselectedRow;
    }
    return rows;
}

/// Turns rows of an event's hits into those of the grid, in the order of flight. It leaves none of a list that is left
/// out.
void tidyList(std::vector<std::uint32_t>& list, std::span<const std::uint32_t> gridRows, const HitPositions& positions,
              ResultKind kind, OutsideFlaws& flaws) {
    const bool isSeed = kind == ResultKind::Seeds;
    std::ranges::sort(list);
    const auto repeats = std::ranges::unique(list);
    flaws.withRepeats += repeats.empty() ? 0 : 1;
    list.erase(repeats.begin(), repeats.end());
    flaws.tooShort += list.size() < hitsInOutsideSeed ? 1 : 0;
    if (list.size() > (isSeed ? hitsInOutsideSeed : mostHitsOnOutsideTrack)) {
        ++flaws.tooLong;
        if (!isSeed)
            list.clear();
    }
    for (std::uint32_t& row : list)
        row = gridRows[row];
    flaws.deselected += std::erase(list, deselectedRow) > 0 ? 1 : 0;
    positions.sortByFlight(list);
    if (isSeed)
        list.resize(list.size() < hitsInOutsideSeed ? 0 : hitsInOutsideSeed);
}

void addEventLists(const OutsideRequest& request, const Segments& segments, std::uint32_t place, OutsideLists& all) {
    const std::uint32_t first = segments.eventStart(place), end = segments.eventStart(place + 1);
    const auto [file, lists] = request.results.find(segments.eventNumbers[place]);
    if (!file) {
        all.flaws.eventsLacking += end > first ? 1 : 0;
        return;
    }
    const std::shared_ptr<const Event> event = request.data.event(request.events.first + place);
    const std::vector<std::uint32_t> located = locateHits(*file, *lists, request.data, *event, request.checks);
    const std::vector<std::uint32_t> gridRows = gridRowsOf(*event, all.hits["hit_id"], first, end);
    const HitPositions positions(all.hits, request.data.beam);
    all.flaws.listed += lists->count();
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i < lists->count(); ++i) {
        list.assign(located.begin() + lists->starts[i], located.begin() + lists->starts[i + 1]);
        tidyList(list, gridRows, positions, request.kind, all.flaws);
        if (list.empty())
            continue;
        all.rows.insert(all.rows.end(), list.begin(), list.end());
        all.starts.push_back(all.rows.size());
        all.ids.push_back(lists->ids[i]);
        all.weights.push_back(lists->weights[i]);
    }
}

} // namespace

OutsideLists listOutsideResults(const OutsideRequest& request, const Table& hits, const Segments& segments) {
    OutsideLists all{hits};
    for (std::uint32_t place = 0; place < segments.eventCount(); ++place) {
        throwIfStopped(request.stop);
        addEventLists(request, segments, place, all);
        all.eventStarts.push_back(all.count());
    }
    return all;
}

} // namespace seedbed
