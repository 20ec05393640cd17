#include "compute/truth/match.h"

#include "compute/core/parallel.h"

#include <unordered_map>

namespace seedbed {
namespace {

/// From a hit's id to its row in its event.
class RowsById {
public:
    explicit RowsById(const Column& ids) {
        ids.visit([&](const auto& values) {
            const auto largest = static_cast<std::uint64_t>(values.empty() ? 0 : std::ranges::max(values));
            // Most formats number their hits, and then a plain array is ten times as fast as hashing.
            if (largest / 16 <= values.size())
                m_dense.resize(largest + 1);
            for (std::uint32_t row = 0; row < values.size(); ++row) {
                const auto id = static_cast<std::uint64_t>(values[row]);
                (m_dense.empty() ? m_sparse[id] : m_dense[id]) = row;
            }
        });
    }

    std::vector<std::uint32_t> rowsOf(const Column& ids) const {
        std::vector<std::uint32_t> rows(ids.size());
        ids.visit([&](const auto& values) {
            std::ranges::transform(values, rows.begin(),
                                   [&](std::uint64_t id) { return m_dense.empty() ? m_sparse.at(id) : m_dense[id]; });
        });
        return rows;
    }

private:
    std::vector<std::uint32_t> m_dense;
    std::unordered_map<std::uint64_t, std::uint32_t> m_sparse;
};

/// For the seeds of one event, what becomes the two columns of a TruthMatch.
struct SeedLabels {
    std::span<std::uint32_t> isTrue;
    std::span<std::uint8_t> unknown;
    std::span<std::uint64_t> particleIds;
};

std::span<const std::uint32_t> ownersOf(const Truth& truth, std::uint32_t hit) {
    return {truth.owners.data() + truth.ownerStarts[hit], truth.owners.data() + truth.ownerStarts[hit + 1]};
}

std::optional<std::uint32_t> lowestCommonOwner(const Truth& truth, std::uint32_t bottom, std::uint32_t middle,
                                               std::uint32_t top) {
    for (const std::uint32_t owner : ownersOf(truth, bottom))
        if (std::ranges::binary_search(ownersOf(truth, middle), owner) &&
            std::ranges::binary_search(ownersOf(truth, top), owner))
            return owner;
    return std::nullopt;
}

/// Returns each particle's number of true seeds.
std::vector<std::uint32_t> labelSeeds(const Event& event, const Table& ids, const SeedLabels& labels) {
    const Truth& truth = *event.truth;
    const RowsById index(event.hits["hit_id"]);
    const auto bottoms = index.rowsOf(ids["bottom"]);
    const auto middles = index.rowsOf(ids["middle"]);
    const auto tops = index.rowsOf(ids["top"]);
    const auto particleIds = truth.particles["particle_id"].values<std::uint64_t>();
    std::vector<std::uint32_t> seedCounts(particleIds.size());
    for (std::size_t i = 0; i < bottoms.size(); ++i) {
        labels.unknown[i] = !truth.labelled[bottoms[i]] || !truth.labelled[middles[i]] || !truth.labelled[tops[i]];
        if (const auto owner = lowestCommonOwner(truth, bottoms[i], middles[i], tops[i])) {
            labels.isTrue[i] = 1;
            labels.particleIds[i] = particleIds[*owner];
            ++seedCounts[*owner];
        }
    }
    return seedCounts;
}

std::vector<std::uint32_t> countLayersHit(const Event& event) {
    const Truth& truth = *event.truth;
    std::vector<std::uint32_t> counts(truth.particles.rowCount());
    std::vector<std::uint32_t> countedUpTo(counts.size());
    for (std::uint32_t end = 1; end < event.layerStarts.size(); ++end) {
        for (auto i = truth.ownerStarts[event.layerStarts[end - 1]]; i < truth.ownerStarts[event.layerStarts[end]];
             ++i) {
            counts[truth.owners[i]] += countedUpTo[truth.owners[i]] != end;
            countedUpTo[truth.owners[i]] = end;
        }
    }
    return counts;
}

/// Returns the event's rows of the `particles` table, and counts them in `figures`.
Table judgeParticles(const Event& event, std::vector<std::uint32_t> seedCounts, const TruthCuts& cuts,
                     TruthFigures& figures) {
    const Table& given = event.truth->particles;
    std::vector<std::uint32_t> layers = countLayersHit(event);
    std::vector<std::uint32_t> target = passKinematicCuts(given, cuts);
    std::vector<std::uint32_t> found(target.size());
    for (std::size_t i = 0; i < target.size(); ++i) {
        figures.eligible += target[i];
        target[i] &= layers[i] >= cuts.minLayers;
        found[i] = seedCounts[i] > 0;
        figures.targets += target[i];
        figures.found += target[i] & found[i];
        figures.seeded += found[i];
    }
    Table table{{"event", std::vector<std::uint64_t>(target.size(), event.number)}};
    for (const char* name : {"particle_id", "pt", "eta", "phi", "charge", "vz"})
        table.set(name, given[name]);
    table.set("layers", std::move(layers));
    table.set("target", Column::flags(std::move(target)));
    table.set("found", Column::flags(std::move(found)));
    table.set("seeds", std::move(seedCounts));
    table.set("vr", given["vr"]);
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
    return {{"event", UInt64}, {"particle_id", UInt64}, {"pt", Real},      {"eta", Real},
            {"phi", Real},     {"charge", Real},        {"vz", Real},      {"layers", UInt32},
            {"target", Flag},  {"found", Flag},         {"seeds", UInt32}, {"vr", Real}};
}

TruthMatch matchTruth(const Dataset& data, EventRange events, const SeedIds& seeds, const TruthCuts& cuts) {
    const std::size_t seedCount = seeds.eventStarts.back();
    std::vector<std::uint32_t> isTrue(seedCount);
    std::vector<std::uint8_t> unknown(seedCount, 1);
    std::vector<std::uint64_t> particleIds(seedCount);
    std::vector<Table> particles(std::max<std::size_t>(events.size(), 1), noParticles());
    std::vector<TruthFigures> figures(events.size());
    parallelFor(events.size(), [&](std::size_t i) {
        if (!data.events[events.first + i].hasTruth)
            return;
        const Event event = *data.event(events.first + i);
        const std::size_t first = seeds.eventStarts[i];
        const std::size_t count = seeds.eventStarts[i + 1] - first;
        const SeedLabels labels{std::span(isTrue).subspan(first, count), std::span(unknown).subspan(first, count),
                                std::span(particleIds).subspan(first, count)};
        particles[i] =
            judgeParticles(event, labelSeeds(event, seeds.ids.slice(first, count), labels), cuts, figures[i]);
    });

    TruthFigures total;
    for (const TruthFigures& ofEvent : figures)
        total += ofEvent;
    total.trueSeeds = std::ranges::count(isTrue, 1);
    total.unknownSeeds = std::ranges::count(unknown, 1);
    total.fakeSeeds = seedCount - total.trueSeeds - total.unknownSeeds;
    std::vector<std::uint8_t> ownerless(seedCount);
    std::ranges::transform(isTrue, ownerless.begin(), std::logical_not());
    return {Column::flags(std::move(isTrue)).withMissing(std::move(unknown)),
            Column(std::move(particleIds)).withMissing(std::move(ownerless)), concatenate(particles), total};
}

} // namespace seedbed
