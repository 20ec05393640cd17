#pragma once

#include "compute/analysis/sweep/sweep.h"
#include "compute/analysis/tune/goal.h"

namespace seedbed {

/// Of a lone event, every fourth particle is held out.
constexpr std::size_t heldOutPeriod = 4;

/// For each target of the selected batch, or each held-out one, whether the product found it.
std::vector<bool> foundTargets(Pipeline& batch, const Product& of, bool onlyHeldOut);
/// The fields as they would be if all targets were found at this rate.
Fields withEfficiency(Fields fields, const Product& of, Rate efficiency);
/// Whether that changes anything for the goal.
bool dependsOnTargets(const Judge& judge, const Product& of);

/// How one study did on what is held out.
struct HeldOutRun {
    Trial trial;
    Fields fields;
    std::vector<bool> found;
};

/// A trial against the start, on data that had no part in choosing it.
struct HeldOutCheck {
    std::size_t trial = 0;
    bool isOfPart = false; ///< of a lone event, and not of other events
    HeldOutRun startRun;
    HeldOutRun trialRun;
    Standing start;
    Standing standing;
    double gain = 0;  ///< in the objective; above 0 if it is better
    double error = 0; ///< one standard deviation
    std::vector<double> conditionErrors;

    /// "real", "noise", "loss", or "unknown" if the objective has no value there.
    std::string_view verdict() const;
    /// "met", "missed within noise" or "missed".
    std::string_view verdictOn(std::size_t condition) const;
};

/// Both must have a score. Their counts and times are first multiplied by `scale`, so that a limit on them means the
/// same as on the tuned events.
HeldOutCheck checkGain(const Judge& judge, HeldOutRun start, HeldOutRun trial, double scale);

} // namespace seedbed
