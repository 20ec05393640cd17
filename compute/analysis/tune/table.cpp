#include "compute/analysis/tune/table.h"

#include "compute/analysis/sweep/table.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <numeric>

namespace seedbed {
namespace {

void markFront(Sweep& sweep, const Tune& tune) {
    std::vector<std::tuple<double, double, bool, std::size_t>> rated; // of equals, the winner comes first
    for (std::size_t i = 0; i < tune.history.trials.size(); ++i)
        if (const Standing& standing = tune.history.trials[i].standing;
            standing.isJudged() && std::ranges::all_of(std::span(standing.conditions).subspan(1), &Condition::met))
            rated.emplace_back(standing.conditions.front().shortfall, standing.cost, i != tune.winner, i);
    std::ranges::sort(rated);
    double least = infinity;
    for (const auto& [shortfall, cost, isOther, trial] : rated) {
        sweep.points[trial].best = cost < least;
        least = std::min(least, cost);
    }
}

std::string changeText(double change) {
    return std::isnan(change) ? "no result" : change == 0 ? "0" : (change > 0 ? "+" : "") + figureText(change, 3);
}

} // namespace

std::string figureText(double value, int digits) {
    if (!std::isfinite(value))
        return "–";
    if (std::abs(value) < std::pow(10, std::min(digits, 3)) - 0.5 || std::abs(value) > 1e15)
        return fmt::format("{:.{}g}", value, digits);
    return (value < 0 ? "-" : "") + withCommas(std::llround(std::abs(value)));
}

Sweep asSweep(const Tune& tune) {
    const TuneHistory& history = tune.history;
    SweepRequest request = tune.request->sample;
    request.plan.keys = mapped(tune.space.dimensions, &Dimension::key);
    request.plan.points = mapped(history.trials, &TuneTrial::point);
    Sweep sweep{.request = std::make_shared<const SweepRequest>(std::move(request)),
                .device = tune.device,
                .base = {history.start.outcome},
                .points = mapped(history.trials, [](const TuneTrial& trial) { return SweepPoint{trial.outcome}; }),
                .complete = tune.complete,
                .ms = tune.ms};
    if (tune.check && !tune.check->isOfPart) {
        sweep.base.heldOut = tune.check->startRun.trial;
        sweep.points[tune.check->trial].heldOut = tune.check->trialRun.trial;
    }
    if (tune.judge->conditionCount() == 0)
        markBest(sweep);
    else
        markFront(sweep, tune);
    if (tune.winner && tune.judge->conditionCount() == 0)
        sweep.points[*tune.winner].best = true;
    return sweep;
}

Table trialsTable(const Tune& tune) {
    const std::vector<TuneTrial>& trials = tune.history.trials;
    const Sweep sweep = asSweep(tune);
    std::vector<std::uint32_t> numbers(trials.size()), isWinner(trials.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    if (tune.winner)
        isWinner[*tune.winner] = 1;
    Table table{
        {"trial", numbers},
        {"objective", mapped(trials, [](const TuneTrial& trial) { return trial.standing.objective; })},
        {"meets",
         Column::flags(mapped(trials, [](const TuneTrial& trial) -> std::uint32_t { return trial.standing.meets(); }))},
        {"front",
         Column::flags(mapped(sweep.points, [](const SweepPoint& point) -> std::uint32_t { return point.best; }))},
        {"winner", Column::flags(isWinner)}};
    const Table ofSweep = sweepTable(sweep);
    for (const auto& [name, column] : ofSweep.columns())
        if (name != "best")
            table.set(name, column);
    return table;
}

std::vector<std::size_t> frontInOrder(const Tune& tune, const Sweep& sweep) {
    std::vector<std::size_t> front = sweep.bestPoints();
    std::erase_if(front, [&](std::size_t trial) { return !tune.history.trials[trial].standing.isJudged(); });
    std::ranges::stable_sort(front, {}, [&](std::size_t trial) { return tune.history.trials[trial].standing.cost; });
    return front;
}

Table briefTrialsTable(const Tune& tune, const Sweep& sweep, std::span<const std::size_t> trials) {
    const auto standingOf = [&](std::size_t trial) -> const Standing& { return tune.history.trials[trial].standing; };
    Table table{{"trial", mapped(trials, [](std::size_t trial) -> std::uint64_t { return trial + 1; })},
                {"objective", Column::text(mapped(trials, [&](std::size_t trial) {
                     return figureText(standingOf(trial).objective);
                 }))}};
    if (tune.judge->conditionCount() > 0)
        table.set("meets", Column::text(mapped(trials, [&](std::size_t trial) -> std::string {
                      return standingOf(trial).meets() ? "yes" : "no";
                  })));
    const Table brief = briefSweepTable(sweep, trials);
    for (const auto& [name, column] : brief.columns()) {
        if (name == "note") // the held-out figures and the settings follow
            break;
        table.set(name, column);
    }
    return table;
}

Table influenceTable(const Tune& tune) {
    const auto texts = [&](const std::function<std::string(const Influence&)>& read) {
        return Column::text(mapped(tune.influences, read));
    };
    Table table{
        {"setting", texts([&](const Influence& each) { return tune.space.dimensions[each.dimension].key; })},
        {"start", texts([&](const Influence& each) { return toText(tune.history.start.point[each.dimension]); })},
        {"best", texts([&](const Influence& each) { return toText(tune.best().point[each.dimension]); })},
        {"objective if set back", texts([&](const Influence& each) {
             return changeText(each.without.objective - tune.best().standing.objective);
         })}};
    for (std::size_t i = 0; i < tune.judge->conditionCount(); ++i)
        table.set(tune.judge->subjectText(i) + " if set back", texts([&](const Influence& each) {
                      return changeText(each.without.isJudged() ? each.without.conditions[i].value -
                                                                      tune.best().standing.conditions[i].value
                                                                : NAN);
                  }));
    return table;
}

} // namespace seedbed
