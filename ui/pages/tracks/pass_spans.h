// What the Tracks page's form says of the passes, which scale or override many of its fields.
#pragma once

#include "compute/base/settings/study.h"

#include <vector>

namespace seedbed::ui {

class Form;

/// Booklet's main cuts, which the passes start from.
std::vector<const SettingInfo*> mainSeedingCuts();
/// Whether every pass has a value or a factor of its own, so that none uses the field as it stands.
bool isOnlyABase(const SettingInfo& cut, const Study& study);
/// Says under each field which values the passes really use. Those of a mere base stand under the passes.
void showPassSpans(Form& form, const Study& study);

} // namespace seedbed::ui
