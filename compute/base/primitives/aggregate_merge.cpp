#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/primitives/aggregate.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace seedbed {
namespace {

/// The groups of two sets together, and where each set's groups went.
struct GroupUnion {
    GroupCounts groups;
    std::array<std::vector<std::uint32_t>, 2> places;
};

/// The keys are not below those of the last group.
void addToLastOrAppend(GroupCounts& groups, std::span<const KeyValue> keys, std::uint64_t count) {
    if (groups.size() == 0 || !std::ranges::equal(keys, groups.keysOf(groups.size() - 1))) {
        groups.keys.insert(groups.keys.end(), keys.begin(), keys.end());
        groups.counts.push_back(0);
    }
    groups.counts.back() += count;
}

GroupUnion uniteGroups(const GroupCounts& one, const GroupCounts& other, std::uint64_t most) {
    GroupUnion united{{one.keyCount}};
    auto& [groups, places] = united;
    while (places[0].size() < one.size() || places[1].size() < other.size()) {
        const std::size_t i = places[0].size();
        const std::size_t j = places[1].size();
        const bool fromOther =
            i == one.size() ||
            (j < other.size() && std::ranges::lexicographical_compare(other.keysOf(j), one.keysOf(i)));
        addToLastOrAppend(groups, fromOther ? other.keysOf(j) : one.keysOf(i),
                          fromOther ? other.counts[j] : one.counts[i]);
        places[fromOther ? 1 : 0].push_back(groups.size() - 1);
    }
    requireFewGroups(groups.size(), most);
    return united;
}

ExactSums roomForBoth(std::size_t count, const ExactSums& one, const ExactSums& other) {
    return {count, std::min(one.lowestBit(), other.lowestBit()), std::max(one.endBit(), other.endBit())};
}

void addTotals(Totals& all, const Totals& part, std::span<const std::uint32_t> places) {
    for (std::size_t from = 0; from < places.size(); ++from) {
        const std::size_t to = places[from];
        all.nonFinite[to] += part.nonFinite[from];
        if (all.needs.sums)
            all.sums.add(to, part.sums, from);
        if (all.needs.squares)
            all.squares.add(to, part.squares, from);
        if (all.needs.extremes)
            all.extremes[to] = {std::min(all.extremes[to].least, part.extremes[from].least),
                                std::max(all.extremes[to].greatest, part.extremes[from].greatest)};
    }
}

/// Zeros, with room for the terms of both.
Totals totalsForBoth(std::size_t count, const Totals& one, const Totals& other) {
    return {.type = one.type,
            .needs = one.needs,
            .nonFinite = std::vector<NonFiniteCounts>(count),
            .sums = one.needs.sums ? roomForBoth(count, one.sums, other.sums) : ExactSums(),
            .squares = one.needs.squares ? roomForBoth(count, one.squares, other.squares) : ExactSums(),
            .extremes = std::vector<Extremes>(one.needs.extremes ? count : 0)};
}

Totals mergeTotals(const Totals& one, const Totals& other, const GroupUnion& united, std::uint64_t most) {
    Totals all = totalsForBoth(united.groups.size(), one, other);
    all.distribution = uniteGroups(one.distribution, other.distribution, most).groups;
    addTotals(all, one, united.places[0]);
    addTotals(all, other, united.places[1]);
    return all;
}

/// The groups after a key was replaced, and where each of the former ones went.
struct Regrouping {
    GroupCounts groups;
    std::vector<std::uint32_t> places;
};

Regrouping withKeyReplaced(GroupCounts former, std::size_t key, const std::function<KeyValue(KeyValue)>& replace) {
    for (std::size_t i = key; i < former.keys.size(); i += former.keyCount)
        former.keys[i] = replace(former.keys[i]);
    std::vector<std::uint32_t> order(former.size());
    std::iota(order.begin(), order.end(), 0);
    const auto keysOf = [&](std::uint32_t group) { return former.keysOf(group); };
    if (!std::ranges::is_sorted(order, std::ranges::lexicographical_compare, keysOf))
        std::ranges::sort(order, std::ranges::lexicographical_compare, keysOf);
    Regrouping made{{former.keyCount}, std::vector<std::uint32_t>(former.size())};
    for (const std::uint32_t group : order) {
        addToLastOrAppend(made.groups, former.keysOf(group), former.counts[group]);
        made.places[group] = made.groups.size() - 1;
    }
    return made;
}

} // namespace

void requireFewGroups(std::uint64_t count, std::uint64_t most) {
    if (count <= most)
        return;
    const bool lacksMemory = most < mostGroups;
    throw InputError(
        fmt::format("there are too many groups{}: over {}, counting each distinct value of a quantile as one",
                    lacksMemory ? " for run.memory" : "", withCommas(most)),
        lacksMemory ? "Raise run.memory, ask for fewer values, or group by fewer or coarser keys"
                    : "Group by fewer or coarser keys, or keep fewer rows");
}

Aggregates merge(const Aggregates& one, const Aggregates& other, std::uint64_t most) {
    if (one.groups.size() == 0 || other.groups.size() == 0)
        return one.groups.size() == 0 ? other : one;
    if (!std::ranges::equal(one.totals, other.totals, {}, &Totals::type, &Totals::type))
        throw InputError("These parts of a fold were made by different versions of Seedbed",
                         "Run all its shards with one version");
    GroupUnion united = uniteGroups(one.groups, other.groups, most);
    Aggregates all;
    for (std::size_t i = 0; i < one.totals.size(); ++i)
        all.totals.push_back(mergeTotals(one.totals[i], other.totals[i], united, most));
    all.groups = std::move(united.groups);
    return all;
}

Aggregates regroup(const Aggregates& aggregates, std::size_t key, const std::function<KeyValue(KeyValue)>& replace) {
    auto [groups, places] = withKeyReplaced(aggregates.groups, key, replace);
    Aggregates all{std::move(groups)};
    for (const Totals& former : aggregates.totals) {
        Totals& totals = all.totals.emplace_back(totalsForBoth(all.groups.size(), former, former));
        totals.distribution = withKeyReplaced(former.distribution, key, replace).groups;
        addTotals(totals, former, places);
    }
    return all;
}

} // namespace seedbed
