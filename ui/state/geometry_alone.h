#pragma once

#include "compute/input/dataset/dataset.h"

namespace seedbed::ui {

/// The pages draw one event at a time, so a geometry without hits is given an empty one. Other data is left as it is.
std::shared_ptr<const Dataset> withEventToShow(std::shared_ptr<const Dataset> data);

} // namespace seedbed::ui
