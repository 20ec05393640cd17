#include "compute/input/experiments/truth_links.h"

#include "compute/base/core/text.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace seedbed {
namespace {

/// What ACTS writes for a measurement or particle that there is none of.
constexpr std::uint64_t noActsId = std::numeric_limits<std::uint64_t>::max();

/// A missing id leaves the hit unlabelled, and a negative one makes it noise.
void labelHit(RawTruth& truth, std::uint32_t hit, const Column& particleIds, std::size_t row) {
    const double value = particleIds.number(row);
    if (std::isnan(value) || (value > 0x1p63 && particleIds.integer(row) == noActsId))
        return;
    truth.labelled[hit] = 1;
    if (value >= 0)
        truth.links.push_back({hit, particleIds.integer(row)});
}

std::pair<std::uint64_t, std::uint64_t> idRangeOf(const Column& ids) {
    return ids.visit([](const auto& values) {
        const auto [least, most] = std::ranges::minmax(values);
        return std::pair<std::uint64_t, std::uint64_t>(least, most);
    });
}

/// Hits that are a part of the event leave strays too, but then the truth still knows them.
void requireTruthOfTheseHits(const RawEvent& event, bool hasHitIds, const Column& named, std::size_t strays,
                             const Place& firstStray) {
    const auto [firstHit, lastHit] = idRangeOf(event.hits["hit_id"]);
    const auto [first, last] = idRangeOf(named);
    const auto misfit = [&](const std::string& cause, std::string_view remedy) {
        return InputError(firstStray, fmt::format("the truth does not fit the hits in {}: {}", event.file, cause),
                          remedy);
    };
    if (!hasHitIds)
        throw misfit(fmt::format("it names hits {} to {}, and they have no hit_id, so they count from 0 to {}", first,
                                 last, lastHit),
                     "Give the hits a hit_id column, or name it in input.columns.hit_id");
    if (first - firstHit == last - lastHit && (first == firstHit + 1 || first + 1 == firstHit))
        throw misfit(fmt::format("it counts them from {}, and they count from {}", first, firstHit),
                     "Number the hits alike in both files");
    const std::size_t unlabelled = std::ranges::count(event.truth->labelled, 0);
    if (2 * strays > named.size() && 2 * unlabelled > event.hits.rowCount())
        throw misfit(fmt::format("{} of its {} name hits that the event lacks", withCommas(strays),
                                 counted(named.size(), "row")),
                     "Give the truth file of this event");
}

using ModuleIds = std::array<std::uint64_t, 3>;

ModuleIds moduleOfRow(const Table& table, std::string_view moduleColumn, std::size_t row) {
    return {table["volume_id"].integer(row), table["layer_id"].integer(row), table[moduleColumn].integer(row)};
}

} // namespace

void linkByColumn(RawEvent& event, const std::string& truthFile) {
    RawTruth& truth = *event.truth;
    std::set<std::pair<std::uint32_t, std::uint64_t>> known;
    for (const RawTruth::Link& link : truth.links)
        known.emplace(link.row, link.particleId);
    const Column& ids = event.hits["particle_id"];
    if (truth.weights.empty() && event.hits.find("weight"))
        truth.weights = realsOf(event.hits, "weight");
    for (std::uint32_t hit = 0; hit < ids.size(); ++hit) {
        if (truth.labelled[hit] == 0)
            labelHit(truth, hit, ids, hit);
        else if (ids.number(hit) > 0 && !known.contains({hit, ids.integer(hit)}))
            throw InputError(
                event.placeOf(hit),
                fmt::format("this hit is of particle {}, and {} says otherwise", ids.integer(hit), truthFile),
                "Remove the hits' column of particles, or move that file away from them");
    }
}

void linkByHitId(RawEvent& event, bool hasHitIds, const FileRows& truth, std::vector<std::string>& warnings) {
    const Column& hitIds = event.hits["hit_id"];
    const Column& named = truth.table["hit_id"];
    const Column& particleIds = truth.table["particle_id"];
    const std::vector<float> weights =
        truth.table.find("weight") ? realsOf(truth.table, "weight") : std::vector<float>();
    event.truth->weights.resize(weights.empty() ? 0 : hitIds.size());
    const auto link = [&](std::uint32_t hit, std::uint32_t row) {
        labelHit(*event.truth, hit, particleIds, row);
        if (!weights.empty())
            event.truth->weights[hit] += weights[row];
    };
    std::vector<std::uint32_t> strays;
    // The truth mostly follows the hits' order, perhaps with gaps, and then needs no map.
    std::uint32_t row = 0;
    for (std::uint32_t hit = 0; hit < hitIds.size() && row < named.size(); ++hit)
        for (const std::uint64_t id = hitIds.integer(hit); row < named.size() && named.integer(row) == id; ++row)
            link(hit, row);
    std::vector<std::pair<std::uint64_t, std::uint32_t>> hitsById(row < named.size() ? hitIds.size() : 0);
    for (std::uint32_t hit = 0; hit < hitsById.size(); ++hit)
        hitsById[hit] = {hitIds.integer(hit), hit};
    if (!std::ranges::is_sorted(hitsById))
        std::ranges::sort(hitsById);
    for (; row < named.size(); ++row) {
        const std::uint64_t id = named.integer(row);
        if (const auto found = std::ranges::lower_bound(hitsById, std::pair(id, 0U));
            found != hitsById.end() && found->first == id)
            link(found->second, row);
        else
            strays.push_back(row);
    }
    if (strays.empty())
        return;
    const Place first = truth.placeOf(strays.front());
    if (hitIds.size() == 0)
        throw InputError(first,
                         fmt::format("the truth does not fit the hits in {}, which has none in this event", event.file),
                         "Give hits and truth of the same events");
    requireTruthOfTheseHits(event, hasHitIds, named, strays.size(), first);
    warnings.push_back(fmt::format("{}: the truth names {} that the event lacks, starting here.", toText(first),
                                   counted(strays.size(), "hit")));
}

void linkByMeasurement(RawEvent& event, const FileRows& map, const FileRows& simHits) {
    std::set<std::pair<std::uint64_t, std::uint64_t>> makers; // a measurement and a particle
    const Column measurements = requireIds(map.table["measurement_id"], "measurement_id", map);
    const Column& hits = map.table["hit_id"];
    const Column particles = requireIds(simHits.table["particle_id"], "particle_id", simHits);
    for (std::size_t row = 0; row < hits.size(); ++row) {
        if (hits.integer(row) >= particles.size())
            throw InputError(map.placeOf(row), fmt::format("there is no hit {} in {}", hits.integer(row), simHits.file),
                             "Use files from one run");
        makers.emplace_hint(makers.end(), measurements.integer(row), particles.integer(hits.integer(row)));
    }
    const auto makersOf = [&](std::uint64_t measurement) {
        return std::ranges::subrange(makers.lower_bound({measurement, 0}), makers.upper_bound({measurement, noActsId}));
    };
    const Column& first = event.hits[event.hits.find("measurement_id") ? "measurement_id" : "measurement_id_1"];
    const Column* second = event.hits.find("measurement_id_2");
    for (std::uint32_t hit = 0; hit < first.size(); ++hit) {
        const std::uint64_t one = first.integer(hit),
                            other = !second || second->integer(hit) == noActsId ? one : second->integer(hit);
        if (makersOf(one).empty() || makersOf(other).empty())
            continue;
        event.truth->labelled[hit] = 1;
        for (const auto& [measurement, particle] : makersOf(one))
            if (makers.contains({other, particle}))
                event.truth->links.push_back({hit, particle});
    }
}

void linkByLine(RawEvent& event, const FileRows& contributions) {
    const auto lines = contributions.table["line"].values<std::uint32_t>();
    const Column& particles = contributions.table["particle_id"];
    for (std::uint32_t hit = 0; hit < event.lines.size(); ++hit) {
        event.truth->labelled[hit] = 1; // one without particles is noise
        for (const std::uint32_t& line : std::ranges::equal_range(lines, event.lines[hit]))
            labelHit(*event.truth, hit, particles, &line - lines.data());
    }
}

void linkByPosition(RawEvent& event, const FileRows& simHits) {
    const Table &exact = simHits.table, &hits = event.hits;
    std::map<ModuleIds, std::vector<std::uint32_t>> onModules;
    for (std::uint32_t row = 0; row < exact.rowCount(); ++row)
        onModules[moduleOfRow(exact, "sensitive_id", row)].push_back(row);
    std::array<std::pair<Column, Column>, 3> coordinates;
    for (std::size_t i = 0; i < coordinates.size(); ++i) {
        const std::string axis(1, "xyz"[i]);
        coordinates[i] = {hits[hits.find("true_" + axis) ? "true_" + axis : axis], exact["t" + axis]};
    }
    std::size_t lost = 0;
    for (std::uint32_t hit = 0; hit < hits.rowCount(); ++hit) {
        const auto squaredGap = [&](std::uint32_t row) {
            double sum = 0;
            for (const auto& [measured, simulated] : coordinates)
                sum += std::pow(measured.number(hit) - simulated.number(row), 2);
            return sum;
        };
        if (const auto found = onModules.find(moduleOfRow(hits, "module_id", hit)); found != onModules.end())
            labelHit(*event.truth, hit, exact["particle_id"], std::ranges::min(found->second, {}, squaredGap));
        else
            ++lost;
    }
    if (2 * lost > hits.rowCount())
        throw InputError(
            {simHits.file},
            fmt::format("has no hit on most modules that event {} of {} has measurements on", event.number, event.file),
            "Use files from one run");
}

} // namespace seedbed
