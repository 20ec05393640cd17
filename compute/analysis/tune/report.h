#pragma once

#include "compute/analysis/tune/tune.h"

namespace seedbed {

/// The input's warnings, a goal that was missed, a gain that may be noise, ranges that hold the winner back, and
/// whether the tune was cut short.
std::vector<std::string> tuneWarnings(const Tune& tune);

/// Labels, each with a line on the outcome: the goal, the start, the winner, its check, its cost beyond the targets.
std::vector<std::pair<std::string, std::string>> tuneFindings(const Tune& tune);

/// Throws Error if the device differed from the reference, or if no trial could be judged.
void requireSoundTune(const Tune& tune);

std::string toJson(const Tune& tune);
std::string toText(const Tune& tune);

} // namespace seedbed
