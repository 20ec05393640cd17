#include "compute/stages/truth/match.h"

#include "compute/base/core/parallel.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

/// For each seed of a batch, what becomes the two columns of a TruthMatch. Until it is labelled, a seed is unknown.
struct SeedLabels {
    explicit SeedLabels(std::size_t count)
        : isTrue(count), unknown(count, 1), particleIds(count), ownerless(count, 1) {}

    std::vector<std::uint32_t> isTrue;
    std::vector<std::uint8_t> unknown;
    std::vector<std::uint64_t> particleIds;
    std::vector<std::uint8_t> ownerless;
};

/// Whose a seed is: surely, or perhaps if one of its hits is unlabelled.
struct SeedOwner {
    std::uint32_t particle = 0; ///< as HitOwners gives it
    bool isSure = false;
};

std::vector<SeedOwner> ownersOfSeeds(const HitOwners& owners, std::span<const shared::Seed> seeds,
                                     const Column& hitIds) {
    constexpr std::size_t seedsInRun = 4096;
    std::vector<SeedOwner> found(seeds.size());
    hitIds.visit([&](const auto& ids) {
        const auto idOf = [&](std::uint32_t hit) { return static_cast<std::uint64_t>(ids[hit]); };
        parallelForRuns(seeds.size(), seedsInRun, [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) {
                const std::array own{idOf(seeds[i].bottom), idOf(seeds[i].middle), idOf(seeds[i].top)};
                const std::uint32_t owner = owners.ownerOfAll(own[0], own[1], own[2]);
                found[i] =
                    owner == HitOwners::unlabelled ? SeedOwner{owners.ownerOfLabelled(own)} : SeedOwner{owner, true};
            }
        });
    });
    return found;
}

/// Whose the seeds of one event are.
struct SeedCensus {
    std::vector<std::uint32_t> trueSeeds; ///< for each particle
    std::vector<std::uint8_t> mayHaveOne; ///< for each particle: an unknown seed's labelled hits are all its own
    std::uint64_t anyones = 0;            ///< seeds without a labelled hit
};

/// Labels the seeds of one event, and counts them in `figures`.
SeedCensus labelSeeds(const EventTruth& truth, const SeedsToMatch& batch, std::size_t event, SeedLabels& labels,
                      TruthFigures& figures) {
    const auto particleIds = truth.particles["particle_id"].values<std::uint64_t>();
    const std::size_t first = batch.eventStarts[event];
    const std::vector<SeedOwner> owners = ownersOfSeeds(
        truth.owners, std::span(batch.seeds).subspan(first, batch.eventStarts[event + 1] - first), batch.hitIds);
    SeedCensus census{std::vector<std::uint32_t>(particleIds.size()), std::vector<std::uint8_t>(particleIds.size())};
    for (std::size_t i = first; i < first + owners.size(); ++i) {
        const auto [owner, isSure] = owners[i - first];
        if (!isSure) {
            if (owner == HitOwners::unlabelled)
                ++census.anyones;
            else if (owner != HitOwners::nobody)
                census.mayHaveOne[owner] = 1;
            continue;
        }
        labels.unknown[i] = 0;
        ++(owner == HitOwners::nobody ? figures.fakeSeeds : figures.trueSeeds);
        if (owner == HitOwners::nobody)
            continue;
        labels.isTrue[i] = 1;
        labels.ownerless[i] = 0;
        labels.particleIds[i] = particleIds[owner];
        ++census.trueSeeds[owner];
    }
    return census;
}

Column estimatedFlags(const EventTruth& truth) {
    std::vector<std::uint32_t> flags(truth.particles.rowCount());
    std::ranges::transform(truth.curvatures.values<float>(), flags.begin(),
                           [](float value) { return !std::isnan(value); });
    return Column::flags(std::move(flags));
}

/// Returns the event's rows of the `particles` table, and counts them in `figures`.
Table judgeParticles(const EventTruth& truth, SeedCensus seeds, const TruthCuts& cuts, TruthFigures& figures) {
    const auto layers = truth.layers.values<std::uint32_t>();
    std::vector<std::uint32_t> target = passKinematicCuts(truth.particles, cuts);
    std::vector<std::uint32_t> found(target.size());
    std::uint64_t unclaimed = 0;
    for (std::size_t i = 0; i < target.size(); ++i) {
        figures.eligible += target[i];
        target[i] &= layers[i] >= cuts.minLayers;
        found[i] = seeds.trueSeeds[i] > 0;
        figures.targets += target[i];
        figures.found += target[i] & found[i];
        figures.seeded += found[i];
        unclaimed += target[i] & ~(found[i] | seeds.mayHaveOne[i]);
    }
    figures.surelyLost += unclaimed - std::min(unclaimed, seeds.anyones);
    Table table{{"event", std::vector<std::uint64_t>(target.size(), truth.number)}};
    for (const char* name : {"particle_id", "pt", "eta", "phi", "charge", "vz"})
        table.set(name, truth.particles[name]);
    table.set("layers", truth.layers);
    table.set("target", Column::flags(std::move(target)));
    table.set("found", Column::flags(std::move(found)));
    table.set("seeds", std::move(seeds.trueSeeds));
    table.set("vr", truth.particles["vr"]);
    table.set("estimated", estimatedFlags(truth));
    return table;
}

Table noParticles() {
    Table table;
    for (const Field& field : particlesSchema())
        table.set(field.name, field.type == ColumnType::UInt64 ? Column(std::vector<std::uint64_t>())
                              : field.type == ColumnType::Real ? Column(std::vector<float>())
                              : field.type == ColumnType::Flag ? Column::flags({})
                                                               : Column());
    return table;
}

} // namespace

bool hasTruth(const Dataset& data) {
    return std::ranges::any_of(data.events, &EventEntry::hasTruth);
}

Schema particlesSchema() {
    using enum ColumnType;
    return {{"event", UInt64},  {"particle_id", UInt64}, {"pt", Real},      {"eta", Real},
            {"phi", Real},      {"charge", Real},        {"vz", Real},      {"layers", UInt32},
            {"target", Flag},   {"found", Flag},         {"seeds", UInt32}, {"vr", Real},
            {"estimated", Flag}};
}

TruthMatch matchTruth(const TruthIndex& index, const SeedsToMatch& seeds, const TruthCuts& cuts) {
    SeedLabels labels(seeds.eventStarts.back());
    std::vector<Table> particles(std::max<std::size_t>(index.size(), 1), noParticles());
    std::vector<TruthFigures> figures(index.size());
    parallelFor(index.size(), [&](std::size_t event) {
        if (!index[event])
            return;
        TruthFigures own; // not in its place yet, where it would share a cache line with other threads'
        particles[event] =
            judgeParticles(*index[event], labelSeeds(*index[event], seeds, event, labels, own), cuts, own);
        figures[event] = own;
    });

    TruthFigures total;
    for (const TruthFigures& ofEvent : figures)
        total += ofEvent;
    total.unknownSeeds = seeds.eventStarts.back() - total.trueSeeds - total.fakeSeeds;
    return {Column::flags(std::move(labels.isTrue)).withMissing(std::move(labels.unknown)),
            Column(std::move(labels.particleIds)).withMissing(std::move(labels.ownerless)), concatenate(particles),
            total};
}

} // namespace seedbed
