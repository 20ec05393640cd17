#include "compute/input/outside/locate_hits.h"

#include "compute/base/core/quantile.h"
#include "compute/base/core/text.h"
#include "compute/input/outside/flight_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

constexpr std::string_view openTheirHits = "Open the hits that these results were made from";
constexpr std::string_view orSkipCheck = "If they are the same, set input.check_results = false";
constexpr std::size_t fewestJudged = 30;

/// Pairs of an id and a row, sorted.
using RowsOfIds = std::vector<std::pair<std::uint64_t, std::uint32_t>>;

RowsOfIds rowsOfIds(const Table& hits, bool byMeasurement) {
    RowsOfIds rows;
    const auto add = [&](std::string_view name, bool mayBeNone) {
        const Column* ids = hits.find(name);
        for (std::uint32_t row = 0; ids && isInteger(ids->type()) && row < ids->size(); ++row)
            if (!ids->isMissing(row) && !(mayBeNone && ids->integer(row) == UINT64_MAX))
                rows.emplace_back(ids->integer(row), row);
    };
    if (byMeasurement) {
        add("measurement_id", false);
        add("measurement_id_1", false);
        add("measurement_id_2", true);
    }
    if (rows.empty()) // ACTS's other formats have a row for each measurement, in order
        add("hit_id", false);
    std::ranges::sort(rows);
    return rows;
}

InputError lackingHit(const ResultFile& file, ListedHit hit, const Event& event, const RowsOfIds& rows) {
    const std::string_view noun = file.ofMeasurements ? "measurement" : "hit";
    std::string cause = fmt::format("event {} has no {} {}", event.number, noun, hit.id), remedy(openTheirHits);
    if (!rows.empty())
        cause += fmt::format("; its ids run from {} to {}", rows.front().first, rows.back().first);
    if (file.ofMeasurements && event.hits.find("measurement_id_1"))
        remedy = "Open the measurements of this run, since space points may lack some";
    else if (!rows.empty() && (hit.id + 1 == rows.front().first || hit.id == rows.back().first + 1))
        remedy += ", and check that both count from the same number";
    return {{file.source.path, hit.line}, cause, remedy};
}

std::vector<std::uint32_t> rowsOfListedHits(const ResultFile& file, const EventLists& lists, const Event& event,
                                            const RowsOfIds& known) {
    std::vector<std::uint32_t> rows;
    rows.reserve(lists.hits.size());
    std::optional<ListedHit> lacking;
    for (const ListedHit& hit : lists.hits) {
        const auto found = std::ranges::equal_range(known, hit.id, {}, &RowsOfIds::value_type::first);
        if (found.size() > 1)
            throw InputError({file.source.path, hit.line},
                             fmt::format("measurement {} is in {} of event {}", hit.id,
                                         counted(found.size(), "space point"), event.number),
                             "Open the measurements of this run in their place");
        if (!found.empty())
            rows.push_back(found.front().second);
        else if (!lacking || hit.line < lacking->line)
            lacking = hit;
    }
    if (lacking)
        throw lackingHit(file, *lacking, event, known);
    return rows;
}

/// A space point of strips may lie some millimetres from its measurements. Another event's hit is anywhere.
void requireSamePlaces(const ResultFile& file, const EventLists& lists, const Event& event,
                       std::span<const std::uint32_t> rows, double unit) {
    const HitPositions positions(event.hits, {});
    for (std::size_t i = 0; i < lists.places.size(); ++i) {
        const auto [x, y, z] = positions[rows[i]];
        const std::array listed{unit * lists.places[i][0], unit * lists.places[i][1], unit * lists.places[i][2]};
        if (std::hypot(listed[0] - x, listed[1] - y, listed[2] - z) > 1 + 0.05 * std::hypot(x, y))
            throw InputError({file.source.path, lists.hits[i].line},
                             fmt::format("hit {} is at ({:.1f}, {:.1f}, {:.1f}) mm here, but at ({:.1f}, {:.1f}, "
                                         "{:.1f}) in event {}",
                                         lists.hits[i].id, listed[0], listed[1], listed[2], x, y, z, event.number),
                             fmt::format("{}. {}", openTheirHits, orSkipCheck));
    }
}

/// Of the tracks and seeds of Mikado and ACTS, 99% or more are smooth on their own event, and 7 to 24% on another.
void requireSmoothLists(const ResultFile& file, const EventLists& lists, const HitPositions& positions,
                        std::span<const std::uint32_t> rows, std::uint64_t event) {
    constexpr std::size_t mostJudged = 1000;
    std::size_t judged = 0, smooth = 0;
    std::uint32_t line = UINT32_MAX;
    for (std::size_t i = 0; i < lists.count(); i += 1 + lists.count() / mostJudged) {
        std::vector<std::uint32_t> list(rows.begin() + lists.starts[i], rows.begin() + lists.starts[i + 1]);
        if (list.size() < 3)
            continue;
        positions.sortByFlight(list);
        ++judged;
        if (positions.isSmooth(list))
            ++smooth;
        else
            line = std::min(line, lists.hits[lists.starts[i]].line);
    }
    if (judged >= fewestJudged && 5 * smooth < 2 * judged)
        throw InputError({file.source.path, line},
                         fmt::format("in event {} the hits that are grouped with this one lie on no smooth path, nor "
                                     "do {}% of the groups, so these seem to be the results of another event",
                                     event, 100 * (judged - smooth) / judged),
                         fmt::format("{}, with the same ids. {}", openTheirHits, orSkipCheck));
}

/// Of some of the lists, with `shift` added to their ids. Nothing if they are too few.
std::optional<double> medianKink(const EventLists& lists, const HitPositions& positions, const RowsOfIds& known,
                                 int shift) {
    constexpr std::size_t mostJudged = 300;
    std::vector<double> kinks;
    for (std::size_t i = 0; i < lists.count(); i += 1 + lists.count() / mostJudged) {
        std::vector<std::uint32_t> list;
        for (std::uint32_t entry = lists.starts[i]; entry < lists.starts[i + 1]; ++entry)
            if (const auto found =
                    std::ranges::equal_range(known, lists.hits[entry].id + shift, {}, &RowsOfIds::value_type::first);
                !found.empty())
                list.push_back(found.front().second);
        if (list.size() < 3)
            continue;
        positions.sortByFlight(list);
        kinks.push_back(positions.kinkOf(list));
    }
    if (kinks.size() < fewestJudged)
        return std::nullopt;
    return medianOf(std::move(kinks));
}

/// Where hits are numbered module by module, the next id is a hit close by, and tracks of such hits still look smooth.
void requireUnshiftedIds(const ResultFile& file, const EventLists& lists, const HitPositions& positions,
                         const RowsOfIds& known, std::uint64_t event) {
    constexpr double clearGain = 3;
    constexpr double rounding = 1e-4; // rad
    const double asListed = medianKink(lists, positions, known, 0).value_or(0);
    const double lower = medianKink(lists, positions, known, -1).value_or(INFINITY);
    const double higher = medianKink(lists, positions, known, 1).value_or(INFINITY);
    if (asListed > rounding && clearGain * std::min(lower, higher) < asListed)
        throw InputError({file.source.path, lists.line},
                         fmt::format("the ids seem to be too {} by 1: in event {} the groups lie on far smoother paths "
                                     "if 1 is {} each id",
                                     lower < higher ? "high" : "low", event,
                                     lower < higher ? "taken from" : "added to"),
                         fmt::format("Count the ids as the hits do. {}", orSkipCheck));
}

} // namespace

std::vector<std::uint32_t> locateHits(const ResultFile& file, const EventLists& lists, const Dataset& data,
                                      const Event& event, ResultChecks checks) {
    if (file.ofMeasurements && data.exactPositions && !lists.hits.empty())
        throw InputError({file.source.path, lists.line},
                         "this names ACTS's measurements, and the input is its simulated hits, which have other ids",
                         "Open the measurements or the space points of this run");
    const RowsOfIds known = rowsOfIds(event.hits, file.ofMeasurements);
    std::vector<std::uint32_t> rows = rowsOfListedHits(file, lists, event, known);
    if (!checks.ofShapes)
        return rows;
    const HitPositions positions(event.hits, data.beam);
    requireUnshiftedIds(file, lists, positions, known, event.number);
    if (!lists.places.empty())
        requireSamePlaces(file, lists, event, rows, checks.millimetresInUnit);
    else
        requireSmoothLists(file, lists, positions, rows, event.number);
    return rows;
}

} // namespace seedbed
