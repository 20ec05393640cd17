#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/archives/text_file.h"

namespace seedbed {

struct ImportedCuts {
    Study study;                       ///< its given values are all that the configuration fixes
    std::vector<std::string> warnings; ///< each field that Seedbed cannot honour
    std::vector<std::string> unused;   ///< the fields that do not bear on the seeds here
};

/// Reads the `config` of one of ACTS's triplet seeders, as Python's json module writes its fields. Throws InputError.
ImportedCuts importActsCuts(TextFile file);

/// A study file, with the warnings as comments.
std::string studyFileText(const ImportedCuts& imported);

} // namespace seedbed
