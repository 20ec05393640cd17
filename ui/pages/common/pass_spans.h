// What a form says of the tracker's passes, which scale or override many of its fields.
#pragma once

#include "compute/base/settings/setting.h"

#include <QString>

#include <vector>

namespace seedbed::ui {

class Form;
class Workbench;

/// Booklet's main cuts, which the passes start from.
std::vector<const SettingInfo*> mainSeedingCuts();
/// From now on, says under each field which values the passes really use. Those of a mere base stand under the passes.
/// `passesName` is what the page calls them: "the passes".
void followPassSpans(Form& form, Workbench& bench, const QString& passesName);

} // namespace seedbed::ui
