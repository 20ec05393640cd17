#pragma once

#include "compute/dataset/dataset.h"
#include "compute/study/study.h"

namespace seedbed::app {

/// Whether it names an example, a file, a folder, or something in an archive.
bool isThere(const std::string& input);

/// Throws InputError unless there is an input and its settings are sound.
void requireValidInput(const Study& study);
/// Checks the input's settings, then loads it.
std::shared_ptr<const Dataset> loadInput(const Study& study);

} // namespace seedbed::app
