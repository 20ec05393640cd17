// Cuts as a reader knows them from the forms: by label, with their units and few digits.
#pragma once

#include "compute/base/settings/study.h"

#include <string_view>

namespace seedbed {

/// Of `booklet.cot_theta_max`, which the forms take as |η|.
inline constexpr std::string_view etaCutLabel = "Largest |η|";

/// Lowering it loosens it.
bool isLowerLimit(const SettingInfo& cut);
/// A number as the cut's own type.
Value valueFor(const SettingInfo& cut, double number);
/// Its value as a number; nothing if it is unset, or a table.
std::optional<double> limitOf(const SettingInfo& cut, const Study& study);
/// The nearest value of three digits that is no tighter, within the cut's range.
double roundedLooser(const SettingInfo& cut, double exact);

/// “Largest d0”, with its quotation marks.
std::string quotedLabel(const SettingInfo& setting);
/// "−3.6", "70 mm". It has four digits at most, unless it is a count.
std::string amountText(const SettingInfo& cut, double number);
/// "“Largest d0”, which is 3 mm".
std::string limitText(const SettingInfo& cut, double limit);

} // namespace seedbed
