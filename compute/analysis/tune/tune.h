#pragma once

#include "compute/analysis/sweep/sweep.h"
#include "compute/analysis/tune/held_out.h"
#include "compute/analysis/tune/space.h"
#include "compute/engine/run/self_test.h"

namespace seedbed {

constexpr std::size_t usualTrials = 1000;

struct TuneRequest {
    SweepRequest sample; ///< the start, the events and the product; it has no plan
    Goal goal;
    VariedRanges varied;
    std::size_t trials = usualTrials; ///< in all, with those of a tune that is continued
    std::uint64_t randomSeed = 1;
    /// If no events are held out, the last quarter of them are, or a quarter of a lone event's particles.
    bool holdsOut = true;
};

struct TuneTrial {
    Point point;
    Trial outcome;
    Rate heldOutPart; ///< the efficiency among a lone event's held-out particles
    double work = 0;
    bool isTidied = false; ///< it is the winner until then with its idle settings set back, and not the search's
    Standing standing;     ///< on all that is tuned on
};

/// All that a tune needs to go on.
struct TuneHistory {
    std::string identity; ///< a checksum of what decides the trials
    TuneTrial start;
    std::vector<TuneTrial> trials;
    std::size_t blindTrials = 0; ///< the first so many are chosen without a lone event's held-out particles
};

/// What one of the winner's settings is worth: how the winner does with that one set back.
struct Influence {
    std::size_t dimension = 0;
    Standing without;
    double share = 0; ///< of the largest such change in the objective, or in a requirement
};

struct Tune {
    std::shared_ptr<const TuneRequest> request; ///< with the events that are held out by default
    std::shared_ptr<const Judge> judge;
    Space space;
    std::string device;
    TuneHistory history;
    std::optional<std::size_t> winner; ///< the best trial that meets the requirements, or else the nearest
    std::optional<HeldOutCheck> check;
    std::vector<Influence> influences; ///< the largest first
    std::string caution;               ///< what validation says of the winner
    double mostWork = 0;
    bool complete = false;
    bool exhausted = false; ///< no point was left to try
    double ms = 0;

    const TuneTrial& best() const { return history.trials[*winner]; }
    Study studyAt(std::size_t trial) const;
};

/// Throws Error if the goal or a range is wrong, or if the input cannot serve them.
void requireTunable(const TuneRequest& request);
/// Of all that it may try. It throws the same.
SelfTests selfTestsFor(const TuneRequest& request);

/// Sees the tune so far after each new trial, on the job's thread.
using TuneWatcher = std::function<void(const Tune&)>;

/// Searches, checks the winner, and measures its settings' influence. It goes on from `earlier`, which must be of the
/// same request but for the number of trials. A null device means the reference. Asked to stop, it returns what it has.
Tune runTune(TuneRequest request, const Device* device, const Progress& progress = {}, const TuneWatcher& watcher = {},
             const TuneHistory* earlier = nullptr);

} // namespace seedbed
