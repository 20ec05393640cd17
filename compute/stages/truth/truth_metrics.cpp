#include "compute/stages/truth/truth_metrics.h"

#include <algorithm>

namespace seedbed {
namespace {

std::optional<Interval> rangeOfShares(std::uint64_t least, std::uint64_t most, std::uint64_t whole) {
    const std::optional<double> low = Rate{least, whole}.value(), high = Rate{most, whole}.value();
    return low && high ? std::optional(Interval{*low, *high}) : std::nullopt;
}

// These two count the unknown seeds both ways. They take a copy, in which a count that a stored result lacks is 0.

std::optional<Interval> efficiencyRange(Counts counts) {
    const std::uint64_t targets = counts["targets"], found = counts["found"];
    return rangeOfShares(found, std::min(targets - counts["surely_lost"], found + counts["unknown_seeds"]), targets);
}

std::optional<Interval> fakeRateRange(Counts counts) {
    const std::uint64_t fakes = counts["fake_seeds"], unknown = counts["unknown_seeds"];
    return rangeOfShares(fakes, fakes + unknown, counts["known_seeds"] + unknown);
}

} // namespace

Counts byName(const TruthCounts& counts) {
    return {{"eligible", counts.eligible},
            {"targets", counts.targets},
            {"found", counts.found},
            {"surely_lost", counts.surelyLost},
            {"known_seeds", counts.trueSeeds + counts.fakeSeeds},
            {"fake_seeds", counts.fakeSeeds},
            {"duplicate_seeds", counts.trueSeeds - counts.seeded},
            {"unknown_seeds", counts.unknownSeeds}};
}

std::vector<Metric> truthMetrics() {
    std::vector<Metric> metrics{
        {.key = "targets", .label = "Targets", .shown = Shown::InComparisons},
        {.key = "found", .label = "Seeded targets", .better = Better::Higher, .shown = Shown::InComparisons},
        {.key = "efficiency",
         .label = "Seed efficiency",
         .help = "Targets that have a true seed.",
         .kind = MetricKind::Rate,
         .part = "found",
         .whole = "targets",
         .range = efficiencyRange,
         .better = Better::Higher},
        {.key = "acceptance",
         .label = "Acceptance",
         .help = "Targets, among the particles that pass their cuts but for the number of layers.",
         .kind = MetricKind::Rate,
         .part = "targets",
         .whole = "eligible",
         .better = Better::Higher},
        {.key = "unknown_seeds", .label = "Unknown seeds", .shown = Shown::InComparisons},
        {.key = "fake_rate",
         .label = "Fake seeds",
         .help = "Seeds whose three hits are not all of one particle.",
         .kind = MetricKind::Rate,
         .part = "fake_seeds",
         .whole = "known_seeds",
         .range = fakeRateRange,
         .better = Better::Lower},
        {.key = "duplicate_rate",
         .label = "Duplicate seeds",
         .help = "True seeds beyond each particle's first. Seeds with an unlabelled hit are not counted.",
         .kind = MetricKind::Rate,
         .part = "duplicate_seeds",
         .whole = "known_seeds",
         .better = Better::Lower}};
    for (Metric& metric : metrics)
        metric.needsTruth = true;
    return metrics;
}

} // namespace seedbed
