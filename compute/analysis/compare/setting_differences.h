// How several studies differ, for a reader.
#pragma once

#include "compute/base/settings/study.h"

#include <span>

namespace seedbed {

/// A setting, or one cell of a setting that is a table.
struct SettingDifference {
    std::string key;
    std::string label;               ///< "Least pT [GeV]", "Pass 4, Least layers"
    std::vector<std::string> values; ///< one for each study; a dash where it has none that applies
};

/// Of the settings of these stages. Another program's results are not of Seedbed's cuts, which make no difference then.
std::vector<SettingDifference> settingDifferences(std::span<const Study> studies, const Stages& stages);

/// " (Targets)": its form's heading, which tells it from other settings of the same label. Empty if there are none.
std::string groupSuffixOf(const SettingInfo& info);

/// A whole value, as a table of settings gives it.
std::string settingText(const std::string& key, const Value& value);

} // namespace seedbed
