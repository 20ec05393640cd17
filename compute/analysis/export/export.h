#pragma once

#include "compute/base/settings/study.h"

namespace seedbed {

enum class ExportTarget { Acts, Traccc };

struct ExportedCuts {
    std::string text;                  ///< comments start with #, and repeat the warnings
    std::vector<std::string> warnings; ///< where the target will refuse these cuts, or cannot follow them
};

/// Takes "acts" or "traccc". Throws InputError.
ExportTarget exportTargetNamed(std::string_view name);

/// The triplet cuts as a Python snippet for ACTS, or as traccc's flags. Throws an Error if the study is invalid, or has
/// no meaning there.
ExportedCuts exportedCuts(const Study& study, ExportTarget target);

} // namespace seedbed
