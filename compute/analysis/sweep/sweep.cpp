#include "compute/analysis/sweep/sweep.h"

#include "compute/analysis/sweep/scorer.h"
#include "compute/analysis/sweep/varied.h"
#include "compute/base/core/stopwatch.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/tracks/idle_settings.h"
#include "compute/stages/truth/truth_index.h"

namespace seedbed {
namespace {

template <class Test>
std::vector<std::size_t> pointsWhere(std::span<const SweepPoint> points, const Test& test) {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < points.size(); ++i)
        if (test(points[i]))
            chosen.push_back(i);
    return chosen;
}

/// Less is better in each.
struct PointCosts {
    double inefficiency = 0;
    double fakesPerTarget = 0;
    std::uint64_t duplicates = 0;

    auto operator<=>(const PointCosts&) const = default;
};

std::optional<PointCosts> costsOf(const SweepPoint& point) {
    const Score score = point.swept.score.value_or(Score());
    if (score.efficiency().count() == 0)
        return std::nullopt;
    return PointCosts{1 - score.efficiency().value(), score.fakesPerTarget().value_or(0),
                      score.metrics[score.of->duplicateRate].count()};
}

} // namespace

std::vector<EventRange> SweepRequest::sweptEvents() const {
    std::vector<EventRange> runs{{events.first, std::min(events.end, holdout.first)},
                                 {std::max(events.first, holdout.end), events.end}};
    std::erase_if(runs, [](EventRange run) { return run.first >= run.end; });
    return runs;
}

std::size_t SweepRequest::sweptCount() const {
    return countEvents(sweptEvents());
}

std::vector<std::size_t> Sweep::triedPoints() const {
    return pointsWhere(points, [](const SweepPoint& point) { return point.swept.tried(); });
}

std::vector<std::size_t> Sweep::bestPoints() const {
    return pointsWhere(points, [](const SweepPoint& point) { return point.best; });
}

std::size_t Sweep::scoredCount() const {
    return std::ranges::count_if(points, [](const SweepPoint& point) { return point.swept.score.has_value(); });
}

void requireSweepable(const SweepRequest& request) {
    for (const std::string& key : request.plan.keys)
        if (!request.of->job.stages().contains(findSetting(holderOf(key)).stage))
            throw InputError(key + " changes no " + std::string(request.of->name),
                             request.of == &products::seeds ? "Judge the tracks, with --of tracks"
                                                            : "Vary another setting");
    const auto isOfOutside = [](const std::string& key) {
        return key == settings::inputSeeds.key || key == settings::inputTracks.key;
    };
    if (std::ranges::none_of(request.plan.keys, isOfOutside))
        for (const std::string& key : request.plan.keys)
            requireNotBypassed(key, settingVariedBy(key), request.study, request.of == &products::tracks);
    if (!request.plan.points.empty())
        request.plan.studyAt(0, request.study); // refuses a pass that the study lacks
    if (request.data->events.empty())
        throw InputError("The input is a geometry without hits", "Add files of hits");
    if (request.sweptCount() == 0)
        throw InputError("Every event is held out, so none is left to sweep", "Hold out fewer");
    if (request.holdout.size() > 0 && !hasTruth(*request.data))
        throw InputError("The input has no truth, so there are no best points to score again", "Hold out no events");
}

SelfTests selfTestsFor(const SweepRequest& request, const std::stop_token& stop) {
    requireSweepable(request);
    SelfTests tests = selfTestsFor(request.of->job, request.study, *request.data);
    for (std::size_t point = 0; point < request.plan.points.size(); ++point) {
        throwIfStopped(stop);
        tests.merge(selfTestsFor(request.of->job, request.plan.studyAt(point, request.study), *request.data));
    }
    return tests;
}

Sweep runSweep(SweepRequest request, const Device* device, const Progress& progress, const SweepWatcher& watcher) {
    requireSweepable(request);
    const Stopwatch watch;
    Sweep sweep{.request = std::make_shared<const SweepRequest>(std::move(request)),
                .device = device ? device->info().name : referenceName};
    const SweepRequest& asked = *sweep.request;
    sweep.points.resize(asked.plan.points.size());
    Scorer scorer(asked, device, progress);
    const auto pass = [&](std::span<const std::size_t> order, std::span<const EventRange> events,
                          Trial SweepPoint::* trial) {
        std::vector<Study> studies{asked.study};
        for (const std::size_t point : order)
            studies.push_back(asked.plan.studyAt(point, asked.study));
        scorer.score(studies, events, [&](std::size_t i, Trial outcome) {
            (i == 0 ? sweep.base : sweep.points[order[i - 1]]).*trial = std::move(outcome);
            if (watcher)
                watcher(sweep);
        });
    };
    try {
        std::vector<std::size_t> order = asked.plan.runOrder();
        pass(order, asked.sweptEvents(), &SweepPoint::swept);
        markBest(sweep);
        std::erase_if(order, [&](std::size_t point) { return !sweep.points[point].best; });
        if (asked.holdout.size() > 0)
            pass(order, std::span(&asked.holdout, 1), &SweepPoint::heldOut);
        sweep.complete = true;
    } catch (const Cancelled&) {
        markBest(sweep);
    }
    sweep.ms = watch.elapsedMs();
    return sweep;
}

void markBest(Sweep& sweep) {
    std::vector<std::pair<PointCosts, SweepPoint*>> rated;
    const auto enter = [&](SweepPoint& point) {
        point.best = false;
        if (const std::optional<PointCosts> costs = costsOf(point))
            rated.emplace_back(*costs, &point);
    };
    enter(sweep.base);
    std::ranges::for_each(sweep.points, enter);
    std::ranges::sort(rated);
    PointCosts last{.fakesPerTarget = infinity};
    for (const auto& [costs, point] : rated) {
        point->best = costs.fakesPerTarget < last.fakesPerTarget || costs == last;
        last = point->best ? costs : last;
    }
}

} // namespace seedbed
