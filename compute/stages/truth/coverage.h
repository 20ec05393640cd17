#pragma once

#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// Which hits have truth: "for volumes 7–9 only (53% of hits)", or "for about 90% of hits". Empty if all or none do.
/// It goes by the fullest event, which is at hand, and takes the others that have truth to be labelled alike.
std::string truthCoverageText(const Dataset& data);

} // namespace seedbed
