#pragma once

#include "compute/base/core/progress.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

class Simulator;

/// Reads `input.paths` under the study's input settings, on all cores. Progress counts files. An example's events come
/// from the simulator, or without one from the reference. Throws InputError, DeviceError or Cancelled.
std::shared_ptr<const Dataset> loadDataset(const Study& study, const Progress& progress = {},
                                           const std::shared_ptr<Simulator>& simulator = {});

/// The first file of a large input alone, to show while loadDataset indexes the rest. Null if the input is small, or
/// has a fault, which loadDataset reports.
std::shared_ptr<const Dataset> loadFirstLook(const Study& study, const std::stop_token& stop);

/// What is wrong with the input settings, beyond their ranges. It reads no file.
std::vector<Problem> findInputProblems(const Study& study);
/// Throws InputError for any of those, and for a value out of range. Loading begins with it.
void requireValidInput(const Study& study);

} // namespace seedbed
