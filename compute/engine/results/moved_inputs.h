#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/archives/input_file.h"

#include <span>

namespace seedbed {

/// A study file's paths are relative to it, so they lead nowhere once its folder has been moved away from the input.
/// Gives each such path the place where the run read it: the file or folder of `read` that ends in the same names.
Study withInputsFound(const Study& study, std::span<const InputFile> read);

} // namespace seedbed
