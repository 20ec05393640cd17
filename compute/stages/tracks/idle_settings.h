// Settings that change nothing, because another setting or another program's results stand in their way.
#pragma once

#include "compute/base/core/problem.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// The key, `input.seeds` or `input.tracks`, that keeps a setting from changing the seeds or the tracks. Empty if none.
std::string_view outsideKeyBypassing(const SettingInfo& info, const Study& study, bool ofTracks);

/// Throws InputError if there is such a key.
void requireNotBypassed(std::string_view key, const SettingInfo& info, const Study& study, bool ofTracks);

/// A caution for each setting that is not at its usual value, and yet changes no track. The study must be valid.
std::vector<Problem> findIdleSettings(const Study& study, const Dataset* data);

} // namespace seedbed
