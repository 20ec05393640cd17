// What comes of giving a winner's settings their starting values again.
#pragma once

#include "compute/analysis/tune/tune.h"

namespace seedbed {

/// Runs a point on the tuned events, and judges it.
using PointRunner = std::function<TuneTrial(const Point&)>;

/// In the objective and in each requirement.
bool isNoWorse(const Standing& one, const Standing& other);

/// A search lets the settings that do not matter drift. This sets back one after another, and keeps each that leaves
/// the winner no worse and no slower. Nothing if there is none.
std::optional<TuneTrial> tidiedWinner(const Tune& tune, const PointRunner& run);

/// One for each setting that the winner changes, the largest first.
std::vector<Influence> measureInfluences(const Tune& tune, const PointRunner& run);

} // namespace seedbed
