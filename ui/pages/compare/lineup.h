// The results of the scenarios and of the present study, measured alike. Any thread may make one.
#pragma once

#include "compute/analysis/compare/compare.h"
#include "compute/base/core/progress.h"
#include "ui/kit/basics/theme.h"
#include "ui/state/scenario_list.h"

namespace seedbed {
class Device;
}

namespace seedbed::ui {

constexpr Ink referenceInk = Ink::Secondary;
/// That of the scenario at this place in the list.
Ink scenarioInk(std::size_t index);

/// The targets that were lost for one reason.
struct LossCurve {
    std::uint64_t count = 0;
    std::vector<CurvePoint> againstEta;
};

struct LinedUpResult {
    QString name;
    Ink ink = Ink::Primary;
    PreviewInput input;
    std::shared_ptr<const Outcome> outcome;

    // These are under the present study's truth cuts, and empty without truth.
    EfficiencyCurves efficiency;
    std::vector<CurvePoint> acceptance;
    Estimates layers;
    std::map<std::string, LossCurve> losses; ///< if it is explained: for each reason that any of the results has
};

struct Lineup {
    Stages stages; ///< of its job
    /// The scenarios, the reference first. The present study follows, unless it is one of them.
    std::vector<LinedUpResult> results;
    std::size_t current = 0; ///< the present study's place among them
    bool isCurrentPinned = false;
    /// Of the present study with the reference; nothing if no scenario could be run.
    std::optional<Comparison> comparison;
    QStringList leftOut; ///< a sentence for each scenario that could not
    QString sample;      ///< the line under its figures
    TruthCuts cuts;
    bool isExplained = false;

    bool isOfTracks() const;
    /// Whether what is compared of it comes from another program.
    bool isOutside(const LinedUpResult& result) const;
    const LinedUpResult& reference() const { return results.front(); }
};

struct LineupRequest {
    Job job;
    std::vector<Pin> pins;
    bool explained = false;
    std::shared_ptr<const Lineup> earlier; ///< of the same kind. What it has measured is not run again
};

/// Of the event that `pipeline` has selected. Each scenario follows to the event of that number, if it has one.
Lineup lineUpEvent(const LineupRequest& request, const PreviewInput& shown, Pipeline& pipeline, const Device* device);
/// Of these events for all that share the shown data, and of all their events for the others.
Lineup lineUpEvents(const LineupRequest& request, const PreviewInput& shown, EventRange events, const Device* device,
                    const Progress& progress);

} // namespace seedbed::ui
