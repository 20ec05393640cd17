#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed::app {

/// Whether it names an example, a file, a folder, or something in an archive.
bool isThere(const std::string& input);

/// Throws InputError if the study names none.
void requireSomeInput(const Study& study);
/// Also suits the study to the data. It shows its progress on the console.
std::shared_ptr<const Dataset> loadInput(Study& study);

} // namespace seedbed::app
