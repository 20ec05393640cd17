#pragma once

#include "compute/base/settings/study_file.h"

namespace seedbed {

/// The files in resources/examples, each with the `example.*` values of one built-in example.
const std::vector<Preset>& builtInExamples();

} // namespace seedbed
