#include "compute/analysis/compare/particle_changes.h"

#include <cmath>

namespace seedbed {
namespace {

struct KeyedRow {
    std::pair<std::uint64_t, std::uint64_t> eventAndId;
    std::uint32_t row = 0;
};

struct RowPair {
    std::uint32_t reference = 0;
    std::uint32_t current = 0;
};

std::vector<KeyedRow> rowsByKey(const Table& particles) {
    const Column& events = particles["event"];
    const Column& ids = particles["particle_id"];
    std::vector<KeyedRow> keys(particles.rowCount());
    for (std::uint32_t row = 0; row < keys.size(); ++row)
        keys[row] = {{events.integer(row), ids.integer(row)}, row};
    std::ranges::sort(keys, {}, &KeyedRow::eventAndId);
    return keys;
}

std::vector<RowPair> rowsWithTheSameIds(const Table& reference, const Table& current) {
    const std::vector<KeyedRow> before = rowsByKey(reference);
    std::vector<RowPair> pairs;
    auto next = before.begin();
    for (const KeyedRow& key : rowsByKey(current)) {
        while (next != before.end() && next->eventAndId < key.eventAndId)
            ++next;
        if (next != before.end() && next->eventAndId == key.eventAndId)
            pairs.push_back({next++->row, key.row});
    }
    return pairs;
}

bool areTheSameParticles(const Outcome& reference, const Outcome& current, std::span<const RowPair> pairs) {
    constexpr float tolerance = 1e-3f; // two files may print one momentum with different digits
    bool anyKnown = false;
    for (const char* name : {"pt", "eta"}) {
        const auto before = reference.particles[name].values<float>();
        const auto after = current.particles[name].values<float>();
        for (const RowPair& rows : pairs) {
            const float difference = std::abs(before[rows.reference] - after[rows.current]);
            if (difference > tolerance * (1 + std::abs(after[rows.current])))
                return false;
            anyKnown |= !std::isnan(difference);
        }
    }
    return anyKnown ||
           std::ranges::equal(reference.inputs, current.inputs, {}, &InputFile::checksum, &InputFile::checksum);
}

Table listedParticles(const Table& particles, std::span<const std::uint32_t> rows) {
    Table listed;
    for (const char* name : {"event", "particle_id", "pt", "eta", "phi", "layers", "reason", "value", "limit"})
        if (const Column* column = particles.find(name))
            listed.set(name, column->gather(rows));
    return listed;
}

} // namespace

std::optional<ParticleChanges> findParticleChanges(const Outcome& reference, const Outcome& current) {
    if (reference.particles.rowCount() == 0 || current.particles.rowCount() == 0)
        return std::nullopt;
    const std::vector<RowPair> pairs = rowsWithTheSameIds(reference.particles, current.particles);
    if (pairs.empty() || !areTheSameParticles(reference, current, pairs))
        return std::nullopt;

    const auto wasTarget = reference.particles["target"].values<std::uint32_t>();
    const auto isTarget = current.particles["target"].values<std::uint32_t>();
    const auto wasFound = reference.particles["found"].values<std::uint32_t>();
    const auto isFound = current.particles["found"].values<std::uint32_t>();
    ParticleChanges changes;
    changes.unsharedTargets = std::ranges::count(wasTarget, 1U) + std::ranges::count(isTarget, 1U);
    std::vector<std::uint32_t> gained;
    std::vector<std::uint32_t> lost;
    for (const auto [before, after] : pairs) {
        if (!wasTarget[before] && !isTarget[after])
            continue;
        ++changes.sharedTargets;
        changes.unsharedTargets -= wasTarget[before] + isTarget[after];
        if (isFound[after] && !wasFound[before])
            gained.push_back(before);
        if (wasFound[before] && !isFound[after])
            lost.push_back(after);
    }
    changes.gained = listedParticles(reference.particles, gained);
    changes.lost = listedParticles(current.particles, lost);
    return changes;
}

} // namespace seedbed
