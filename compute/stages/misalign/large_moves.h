// A misalignment drags hits off their tracks. One that is large enough to be meant as another layout answers nothing.
#pragma once

#include "compute/stages/misalign/misalignment.h"

namespace seedbed {

/// A caution for each setting that moves modules so far.
std::vector<Problem> findLargeMoves(const Study& study);

/// The same for a plan that has a file of moves, which validation does not read.
std::optional<std::string> largeMovesWarning(const Misalignment& plan);

} // namespace seedbed
