#pragma once

#include "compute/input/simulate/description.h"

namespace seedbed {

/// With each layer's efficiency times that of `input.efficiency`, and of the rows of `input.sensors` that pick it
/// whole. Single modules leave their layer as it is, and so do settings that validation refuses.
Description asRecorded(Description description, const Study& study);

} // namespace seedbed
