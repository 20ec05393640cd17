#include "compute/analysis/sweep/fastest_grid.h"

#include "compute/stages/grid/settings.h"

namespace seedbed {
namespace {

constexpr std::size_t finalistCount = 4;
constexpr int finalRounds = 3;

double timeOf(const SweepPoint& point) {
    return point.swept.score ? point.swept.score->ms : infinity;
}

/// Noise only ever adds time.
void keepLeastTime(SweepPoint& point, const SweepPoint& again) {
    if (point.swept.score)
        point.swept.score->ms = std::min(timeOf(point), timeOf(again));
}

} // namespace

FastestGrid findFastestGrid(const Study& study, std::shared_ptr<const Dataset> data, EventRange events,
                            const Device* device, const Progress& progress, const SweepWatcher& watcher) {
    const std::array axes{parseAxis(settings::gridBins.key, "4:256:7:log"),
                          parseAxis(settings::gridPhiBins.key, "32:1024:6:log")};
    SweepRequest request{study, planCombinations(axes), std::move(data), events};
    Sweep sweep = runSweep(request, device, progress, watcher);
    throwIfStopped(progress.stop);
    if (!sweep.base.swept.score)
        throw Error(Failure::Input, sweep.base.swept.problem);

    const SweepPlan& plan = sweep.request->plan;
    const auto timeAt = [&](std::size_t point) { return timeOf(sweep.points[point]); };
    std::vector<std::size_t> finalists = plan.runOrder();
    std::ranges::sort(finalists, {}, timeAt);
    finalists.resize(finalistCount);
    request.plan.points.clear();
    for (const std::size_t point : finalists)
        request.plan.points.push_back(plan.points[point]);
    for (int round = 0; round < finalRounds; ++round) {
        const Sweep again = runSweep(request, device, {progress.stop});
        throwIfStopped(progress.stop);
        keepLeastTime(sweep.base, again.base);
        for (std::size_t i = 0; i < finalists.size(); ++i)
            keepLeastTime(sweep.points[finalists[i]], again.points[i]);
    }

    const std::size_t winner = std::ranges::min(finalists, {}, timeAt);
    // All grids tie in efficiency and fakes, so here the best is the fastest.
    sweep.base.best = false;
    for (std::size_t point = 0; point < sweep.points.size(); ++point)
        sweep.points[point].best = point == winner;
    const double formerMs = timeOf(sweep.base);
    return {sweep, timeAt(winner) < formerMs ? plan.studyAt(winner, study) : study, std::min(timeAt(winner), formerMs),
            formerMs};
}

} // namespace seedbed
