#include "compute/analysis/tune/set_back.h"

#include <limits>

namespace seedbed {
namespace {

/// So much more work is too little to show in the time.
constexpr double sameWorkRatio = 1.02;

} // namespace

bool isNoWorse(const Standing& one, const Standing& other) {
    return one.isJudged() && one.cost <= other.cost &&
           std::ranges::equal(one.conditions, other.conditions, [](const Condition& own, const Condition& others) {
               return own.shortfall <= others.shortfall;
           });
}

std::optional<TuneTrial> tidiedWinner(const Tune& tune, const PointRunner& run) {
    const Point& start = tune.history.start.point;
    TuneTrial tidied = tune.best();
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (tidied.point[i] == start[i] || !tune.space.dimensions[i].allows(start[i]))
            continue;
        Point point = tidied.point;
        point[i] = start[i];
        if (TuneTrial trial = run(point);
            isNoWorse(trial.standing, tidied.standing) && trial.work <= sameWorkRatio * tune.best().work)
            tidied = std::move(trial);
    }
    tidied.isTidied = true;
    return tidied.point == tune.best().point ? std::nullopt : std::optional(std::move(tidied));
}

std::vector<Influence> measureInfluences(const Tune& tune, const PointRunner& run) {
    const TuneTrial& best = tune.best();
    std::vector<Influence> influences;
    for (std::size_t i = 0; i < best.point.size(); ++i) {
        Point point = best.point;
        point[i] = tune.history.start.point[i];
        if (point != best.point)
            influences.push_back({i, run(point).standing});
    }
    for (std::size_t part = 0; part <= tune.judge->conditionCount(); ++part) {
        const auto valueOf = [&](const Standing& standing) {
            return part == 0 ? standing.cost : standing.conditions[part - 1].shortfall;
        };
        const auto changeOf = [&](const Influence& each) {
            return each.without.isJudged() ? std::abs(valueOf(each.without) - valueOf(best.standing)) : 0;
        };
        double largest = std::numeric_limits<double>::min();
        for (const Influence& each : influences)
            largest = std::max(largest, changeOf(each));
        for (Influence& each : influences)
            each.share = each.without.isJudged() ? std::max(each.share, changeOf(each) / largest) : 1;
    }
    std::ranges::stable_sort(influences, std::greater(), &Influence::share);
    return influences;
}

} // namespace seedbed
