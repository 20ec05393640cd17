#pragma once

#include "compute/io/dataset.h"
#include "compute/study/study.h"

namespace seedbed {

/// The first file of a large input alone, to show while loadDataset surveys the rest. Null if the input is small, or
/// has a fault, which loadDataset reports.
std::shared_ptr<const Dataset> loadFirstLook(const Study& study, const std::stop_token& stop);

} // namespace seedbed
