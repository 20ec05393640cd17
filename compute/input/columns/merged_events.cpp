#include "compute/input/columns/merged_events.h"

#include "compute/base/core/quantile.h"
#include "compute/base/core/text.h"
#include "compute/input/columns/event_columns.h"
#include "compute/input/columns/unknown_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

namespace seedbed {
namespace {

using HitPosition = std::array<double, 3>;

bool namesAnEventsNumber(const std::string& name) {
    const bool meansOther =
        containsAny(name, {"sub", "hit", "time", "type", "weight", "size", "count", "energy", "flag", "per"});
    return name == "ev" || name == "iev" || name == "entry" || (containsAny(name, {"event", "evt"}) && !meansOther);
}

/// The values cannot tell one event's vertices or kinds of particle from events.
bool namesAPartOfAnEvent(const std::string& name) {
    return name.starts_with("sub") || name.starts_with("is_") || name == "q" || name == "pv" || name == "pid" ||
           containsAny(name, {"vertex", "vtx", "pileup", "particle", "parent", "mother", "primary", "generation",
                              "process", "pdg", "type", "charge", "noise", "signal", "hits", "geometry"});
}

bool namesAReadout(const std::string& name) {
    return name == "bx" || name == "bx_id" || name == "bcid" || name == "rof" ||
           containsAny(name, {"trigger", "frame", "spill", "collision", "bunch", "crossing", "readout", "timeslice"});
}

/// Whether each value has one stretch of rows, and there are several, of at least this length on average.
bool comesInStretches(const Column& column, std::size_t length) {
    std::set<std::uint64_t> seen;
    for (std::size_t row = 0; row < column.size(); ++row)
        if ((row == 0 || column.integer(row) != column.integer(row - 1)) &&
            (!seen.insert(column.integer(row)).second || seen.size() * length > column.size()))
            return false;
    return seen.size() > 1;
}

std::vector<HitPosition> hitPositionsOf(const Table& hits) {
    const auto x = hits["x"].values<float>(), y = hits["y"].values<float>(), z = hits["z"].values<float>();
    std::vector<HitPosition> positions(x.size());
    for (std::size_t row = 0; row < x.size(); ++row)
        if (std::isfinite(x[row] + y[row] + z[row]))
            positions[row] = {x[row], y[row], z[row]};
    return positions;
}

/// Whether most hits are in groups that lie on both sides of every cut that halves the hits. Layers, volumes, sectors
/// and single tracks each keep to one side of some cut.
bool eachFillsTheDetector(const RowsByEvent& groups, std::span<const HitPosition> positions) {
    constexpr double leastShare = 0.15;
    std::array<std::vector<double>, 6> coordinates;
    for (const auto& [x, y, z] : positions)
        for (std::size_t i = 0; const double value : {std::hypot(x, y), z, x, y, x + y, x - y})
            coordinates[i++].push_back(value);
    return std::ranges::all_of(coordinates, [&](const std::vector<double>& values) {
        const double median = medianOf(values);
        std::size_t spread = 0;
        for (const auto& [value, rows] : groups) {
            const auto below = std::ranges::count_if(rows, [&](std::uint32_t row) { return values[row] < median; });
            const auto above = std::ranges::count_if(rows, [&](std::uint32_t row) { return values[row] > median; });
            if (static_cast<double>(std::min(below, above)) >= leastShare * static_cast<double>(rows.size()))
                spread += rows.size();
        }
        return 2 * spread > values.size();
    });
}

bool pointAlike(const HitPosition& one, const HitPosition& other) {
    constexpr double leastCosine = 0.95;
    return one[0] * other[0] + one[1] * other[1] >
           leastCosine * std::hypot(one[0], one[1]) * std::hypot(other[0], other[1]);
}

/// An id that comes again in another direction is another particle's, as where each event counts from 1.
bool eachHasItsOwnParticles(const RowsByEvent& groups, const Column& ids, std::span<const HitPosition> positions) {
    std::unordered_map<std::uint64_t, HitPosition> earlier;
    std::size_t particles = 0, crossing = 0, peopled = 0;
    for (const auto& [value, rows] : groups) {
        std::unordered_map<std::uint64_t, HitPosition> own;
        for (const std::uint32_t row : rows)
            if (ids.number(row) > 0)
                own.try_emplace(ids.integer(row), positions[row]);
        for (const auto& [id, position] : own) {
            const auto [known, isNew] = earlier.try_emplace(id, position);
            crossing += !isNew && pointAlike(known->second, position) ? 1 : 0;
        }
        particles += own.size();
        peopled += own.size() > 1 ? 1 : 0;
    }
    return peopled > 1 && 4 * crossing < particles;
}

bool holdsLabels(const Column& column) {
    return isInteger(column.type()) || column.type() == ColumnType::Text;
}

/// Whether it has several values, with two rows or more for each on average.
bool repeatsItsValues(const Column& column) {
    const std::size_t count =
        column.visit([](const auto& values) { return std::set(values.begin(), values.end()).size(); });
    return count >= 2 && count <= column.size() / 2;
}

bool seemsToNumberEvents(const std::string& name, const Column& column, const Table& hits) {
    constexpr std::size_t fewestHits = 12;
    if (!holdsLabels(column) || namesAPartOfAnEvent(name))
        return false;
    const Column* particles = hits.find("particle_id");
    const bool isNamedSo = namesAReadout(name);
    if (isNamedSo && comesInStretches(column, 2))
        return true;
    if (!(isNamedSo && particles) && !comesInStretches(column, fewestHits))
        return false;
    const RowsByEvent groups = rowsByEvent({column});
    const std::vector<HitPosition> positions = hitPositionsOf(hits);
    // Without particles, two groups may be signal and noise.
    return (particles ? eachHasItsOwnParticles(groups, *particles, positions) : groups.size() > 2) &&
           eachFillsTheDetector(groups, positions);
}

UnknownColumns mergedEvents(const std::string& name, const Column& column, const TableFile& file) {
    const std::string ifSo =
        isInteger(column.type()) ? "give --set input.columns.event=" + name : "number them in a column named event";
    const InputError error(file.headerPlace(), fmt::format("column {} seems to tell several events apart", name),
                           fmt::format("If so, {}; otherwise rename it sub_{}", ifSo, name));
    return {error.what(), file.source().path};
}

} // namespace

void requireOneEventByNames(const Table& columns, const TableFile& file) {
    for (const auto& [name, column] : columns.columns())
        if (namesAnEventsNumber(name) && holdsLabels(column) && repeatsItsValues(column))
            throw mergedEvents(name, column, file);
}

void requireOneEventByValues(const Table& columns, const Table& hits, const TableFile& file) {
    for (const auto& [name, column] : columns.columns())
        if (seemsToNumberEvents(name, column, hits))
            throw mergedEvents(name, column, file);
}

} // namespace seedbed
