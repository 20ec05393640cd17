#include "compute/analysis/sweep/plan.h"

#include "compute/analysis/sweep/varied.h"
#include "compute/base/core/repeatable.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace seedbed {
namespace {

/// A thousandth of a span or finer, and short enough to type.
constexpr int drawnDigits = 4;
/// Enough to meet each of n combinations, which takes about n ln n draws.
constexpr std::size_t drawsPerPoint = 30;

SweepPlan startPlan(std::span<const SweepAxis> axes, double pointCount) {
    if (axes.empty())
        throw InputError("Nothing is varied", "Name a setting and its values");
    SweepPlan plan;
    for (const SweepAxis& axis : axes) {
        if (std::ranges::count(plan.keys, axis.key) > 0)
            throw InputError(fmt::format("{} is varied twice", axis.key), "Give all its values at once");
        plan.keys.push_back(axis.key);
    }
    if (pointCount > mostSweepPoints)
        throw InputError(fmt::format("This sweep has {:.0f} points, and the limit is {}", pointCount, mostSweepPoints),
                         "Take fewer steps, or draw fewer points at random");
    return plan;
}

Value drawValue(const SweepAxis& axis, repeatable::Random& random) {
    if (!axis.span)
        return axis.values[random.below(axis.values.size())];
    const ValueSpan& span = *axis.span;
    const auto* integer = std::get_if<std::int64_t>(&span.from);
    if (!integer || span.logarithmic || span.from == span.to)
        return span.at(random.uniform(), drawnDigits);
    // Rounding would give the two ends half the chance of the others.
    const double halfStep = 0.5 / static_cast<double>(std::abs(std::get<std::int64_t>(span.to) - *integer));
    return span.at(random.uniform(-halfStep, 1 + halfStep), drawnDigits);
}

} // namespace

Study SweepPlan::studyAt(std::size_t point, Study base) const {
    for (std::size_t i = 0; i < keys.size(); ++i)
        setVaried(base, keys[i], points[point][i]);
    return base;
}

std::vector<Value> SweepPlan::valuesIn(const Study& study) const {
    std::vector<Value> values;
    values.reserve(keys.size());
    for (const std::string& key : keys)
        values.push_back(variedValue(study, key));
    return values;
}

std::string SweepPlan::describe(std::size_t point) const {
    std::vector<std::string> parts;
    parts.reserve(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        parts.push_back(fmt::format("{} = {}", keys[i], toText(points[point][i])));
    return joined(parts);
}

std::vector<std::size_t> SweepPlan::runOrder() const {
    std::vector<std::size_t> byStage(keys.size());
    std::iota(byStage.begin(), byStage.end(), 0);
    std::ranges::stable_sort(byStage, {},
                             [&](std::size_t axis) { return rankOf(findSetting(holderOf(keys[axis])).stage); });
    std::vector<std::vector<std::size_t>> ranks(points.size());
    for (const std::size_t axis : byStage) {
        std::map<std::string, std::size_t> firstSeen;
        for (std::size_t point = 0; point < points.size(); ++point)
            ranks[point].push_back(firstSeen.try_emplace(toToml(points[point][axis]), point).first->second);
    }
    std::vector<std::size_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t point) -> const auto& { return ranks[point]; });
    return order;
}

SweepPlan planCombinations(std::span<const SweepAxis> axes) {
    double count = 1;
    for (const SweepAxis& axis : axes) {
        if (axis.values.empty())
            throw InputError(fmt::format("The range of {} has no count", axis.key),
                             "Give FROM:TO:COUNT, or draw the points at random");
        count *= static_cast<double>(axis.values.size());
    }
    SweepPlan plan = startPlan(axes, count);
    plan.points.resize(static_cast<std::size_t>(count));
    std::size_t stride = plan.points.size();
    for (const SweepAxis& axis : axes) {
        stride /= axis.values.size();
        for (std::size_t point = 0; point < plan.points.size(); ++point)
            plan.points[point].push_back(axis.values[point / stride % axis.values.size()]);
    }
    return plan;
}

SweepPlan planRandom(std::span<const SweepAxis> axes, std::size_t count, std::uint64_t seed) {
    SweepPlan plan = startPlan(axes, static_cast<double>(count));
    repeatable::Random random{seed};
    std::set<std::string> seen;
    for (std::size_t draw = 0; draw < drawsPerPoint * count && plan.points.size() < count; ++draw) {
        std::vector<Value>& point = plan.points.emplace_back();
        for (const SweepAxis& axis : axes)
            point.push_back(drawValue(axis, random));
        if (!seen.insert(plan.describe(plan.points.size() - 1)).second)
            plan.points.pop_back();
    }
    if (plan.points.size() < count)
        plan.warnings.push_back(fmt::format("These values gave only {}, not {}.",
                                            counted(plan.points.size(), "different point"), withCommas(count)));
    return plan;
}

} // namespace seedbed
