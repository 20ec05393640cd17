#include "compute/stages/truth/particles.h"

#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/input/true_tracks/estimates.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/truth/settings.h"
#include "compute/stages/truth/targets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace seedbed {
namespace {

/// The particles of one event under a study's field and cuts.
struct JudgedEvent {
    Table particles;
    std::vector<std::uint32_t> isTarget;
    std::uint64_t eligible = 0;
};

JudgedEvent judgeEvent(const EventTruth& event, const Study& study) {
    const TruthCuts cuts = truthCuts(study);
    JudgedEvent judged{withEstimatedMomenta(event.truth->particles, event.truth->curvatures, fieldOf(study))};
    judged.isTarget = passKinematicCuts(judged.particles, cuts);
    judged.eligible = std::ranges::count(judged.isTarget, 1U);
    std::ranges::transform(
        judged.isTarget, event.layers.values<std::uint32_t>(), judged.isTarget.begin(),
        [&](std::uint32_t passes, std::uint32_t layers) { return passes & (layers >= cuts.minLayers); });
    return judged;
}

TruthCounts countsOf(const JudgedEvent& judged, std::span<const std::uint32_t> trueSeeds,
                     std::span<const std::uint32_t> possibleSeeds, std::uint32_t unlabelledSeeds) {
    std::uint32_t targets = 0, found = 0, seeded = 0, unclaimed = 0;
    for (std::size_t i = 0; i < judged.isTarget.size(); ++i) {
        targets += judged.isTarget[i];
        seeded += trueSeeds[i] > 0;
        found += judged.isTarget[i] & (trueSeeds[i] > 0);
        unclaimed += judged.isTarget[i] & ((trueSeeds[i] | possibleSeeds[i]) == 0);
    }
    return {.eligible = judged.eligible,
            .targets = targets,
            .found = found,
            .seeded = seeded,
            .surelyLost = unclaimed - std::min(unclaimed, unlabelledSeeds)};
}

Table particlesOf(const EventTruth& event, JudgedEvent judged, std::span<const std::uint32_t> trueSeeds) {
    const std::size_t count = judged.isTarget.size();
    std::vector<std::uint32_t> found(count), estimated(count);
    std::ranges::transform(trueSeeds.first(count), found.begin(), [](std::uint32_t seeds) { return seeds > 0; });
    std::ranges::transform(event.truth->curvatures, estimated.begin(), [](float value) { return !std::isnan(value); });
    Table table{{"event", std::vector<std::uint64_t>(count, event.number)}};
    for (const char* name : {"particle_id", "pt", "eta", "phi", "charge", "vz"})
        table.set(name, judged.particles[name]);
    table.set("layers", event.layers);
    table.set("target", Column::flags(std::move(judged.isTarget)));
    table.set("found", Column::flags(std::move(found)));
    table.set("seeds", std::vector(trueSeeds.begin(), trueSeeds.begin() + count));
    table.set("vr", judged.particles["vr"]);
    table.set("estimated", Column::flags(std::move(estimated)));
    return table;
}

Table noParticles() {
    Table table;
    for (const Field& field : particlesSchema())
        table.set(field.name, makeColumn(field.type, nullptr, []<class T>(T) { return std::vector<T>(); }));
    return table;
}

} // namespace

TruthCounts judgeParticles(std::span<const EventTruth> events, const SeedCounts& counts, const Study& study,
                           const std::vector<bool>& leftOut) {
    std::vector<TruthCounts> ofEvents(events.size());
    parallelFor(events.size(), [&](std::size_t i) {
        if (const EventTruth& event = events[i]; event.truth && !leftOut[i])
            ofEvents[i] =
                countsOf(judgeEvent(event, study), std::span(counts.trueSeeds).subspan(event.firstParticle),
                         std::span(counts.possibleSeeds).subspan(event.firstParticle), counts.unlabelledSeeds[i]);
    });
    const auto sumOf = [](const std::vector<std::uint32_t>& values) {
        return std::reduce(values.begin(), values.end());
    };
    TruthCounts total{.trueSeeds = sumOf(counts.trueSeeds),
                      .unknownSeeds = sumOf(counts.possibleSeeds) + sumOf(counts.unlabelledSeeds) + counts.mixedSeeds};
    total.fakeSeeds = counts.seeds - total.trueSeeds - total.unknownSeeds;
    for (const TruthCounts& ofEvent : ofEvents) {
        total.eligible += ofEvent.eligible;
        total.targets += ofEvent.targets;
        total.found += ofEvent.found;
        total.seeded += ofEvent.seeded;
        total.surelyLost += ofEvent.surelyLost;
    }
    return total;
}

Schema particlesSchema() {
    using enum ColumnType;
    return {{"event", UInt64},  {"particle_id", UInt64}, {"pt", Real},      {"eta", Real},
            {"phi", Real},      {"charge", Real},        {"vz", Real},      {"layers", UInt32},
            {"target", Flag},   {"found", Flag},         {"seeds", UInt32}, {"vr", Real},
            {"estimated", Flag}};
}

Table particlesTable(std::span<const EventTruth> events, const SeedCounts& counts, const Study& study,
                     const std::vector<bool>& leftOut) {
    std::vector<Table> parts(std::max<std::size_t>(events.size(), 1), noParticles());
    parallelFor(events.size(), [&](std::size_t i) {
        if (const EventTruth& event = events[i]; event.truth && !leftOut[i])
            parts[i] =
                particlesOf(event, judgeEvent(event, study), std::span(counts.trueSeeds).subspan(event.firstParticle));
    });
    return concatenate(parts);
}

Table claimedParticles(std::span<const EventTruth> events, const SeedCounts& counts) {
    std::vector<std::uint64_t> numbers;
    std::vector<std::uint32_t> rows;
    for (const EventTruth& event : events) {
        for (std::uint32_t row = 0; row < event.layers.size(); ++row)
            if (counts.possibleSeeds[event.firstParticle + row] > 0)
                rows.push_back(row);
        numbers.resize(rows.size(), event.number);
    }
    return {{"event", std::move(numbers)}, {"particle", std::move(rows)}};
}

std::vector<Problem> findTruthProblems(const Study& study, const Dataset& data) {
    if (study[settings::truthMaxPt] <= study[settings::truthMinPt])
        return {{std::string(settings::truthMaxPt.key),
                 fmt::format("No particle is a target, since their pT starts at {} GeV. Raise this, or lower "
                             "truth.min_pt.",
                             study[settings::truthMinPt])}};
    const bool hasLayers = data.fullest && data.fullest->hasLayers(); // else each hit counts as one
    if (!hasTruth(data) || !hasLayers || study[settings::truthMinLayers] <= std::ssize(data.layout))
        return {};
    return {{std::string(settings::truthMinLayers.key),
             fmt::format("The input has {}, so no particle is a target. Lower this, or set input.columns.layer.",
                         counted(data.layout.size(), "layer")),
             Severity::Caution}};
}

} // namespace seedbed
