#pragma once

#include "compute/analysis/sweep/plan.h"
#include "compute/analysis/sweep/score.h"
#include "compute/base/core/progress.h"
#include "compute/engine/run/self_test.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

class Device;

struct SweepRequest {
    Study study; ///< what the points start from
    SweepPlan plan;
    std::shared_ptr<const Dataset> data; ///< as `study` loads it
    EventRange events;
    EventRange holdout; ///< taken out of `events`, and used only to score the best points again
    bool verify = false;
    const Product* of = &products::seeds;

    /// `events` without `holdout`, in one or two runs.
    std::vector<EventRange> sweptEvents() const;
    std::size_t sweptCount() const;
};

/// What came of one set of settings on some events. It has a score or a problem once it has been tried.
struct Trial {
    std::optional<Score> score;
    std::string problem;    ///< why it could not run
    std::string caution;    ///< what validation warns of
    std::string difference; ///< the first that verification found

    bool tried() const { return score || !problem.empty(); }
};

struct SweepPoint {
    Trial swept;
    Trial heldOut;     ///< tried for the best points and for the base
    bool best = false; ///< neither another point nor the start beats it
};

struct Sweep {
    std::shared_ptr<const SweepRequest> request;
    std::string device;
    SweepPoint base;                ///< the study itself, to hold the points against
    std::vector<SweepPoint> points; ///< as in the plan
    bool complete = false;
    double ms = 0;

    std::vector<std::size_t> triedPoints() const;
    std::vector<std::size_t> bestPoints() const;
    std::size_t scoredCount() const;
};

/// Throws InputError if the request varies what its product does not depend on, leaves no events to sweep, or holds
/// some out for nothing.
void requireSweepable(const SweepRequest& request);
/// Of the start and of every point. It throws the same, or Cancelled.
SelfTests selfTestsFor(const SweepRequest& request, const std::stop_token& stop);

/// Sees the sweep so far after each point, on the job's thread.
using SweepWatcher = std::function<void(const Sweep&)>;

/// Scores every point, and then the best ones on the held-out events; progress counts the points of each pass. A null
/// device means the reference. Asked to stop, it returns what it has.
Sweep runSweep(SweepRequest request, const Device* device, const Progress& progress = {},
               const SweepWatcher& watcher = {});

/// Sets SweepPoint::best, among the start and the points that found a target. One beats another if it is better in
/// efficiency or in fakes per target and no worse in the other, or equal in both with fewer duplicates.
void markBest(Sweep& sweep);

} // namespace seedbed
