// What a sweep or a tune varies is a setting, or a cell of a pass: `tracks.passes.2.min_pt` is that of the second, and
// `tracks.passes.2.min_pt.factor` is the same cell as a multiple of `booklet.min_pt`.
#pragma once

#include "compute/base/settings/study.h"

namespace seedbed {

/// `pass` counts from 0.
std::string keyOfCell(std::size_t pass, std::string_view name, bool asFactor);
bool isFactorCell(const SettingInfo& overridden, std::string_view cell);

// These throw InputError for an unknown key.

/// The setting whose type and meaning the values have.
const SettingInfo& settingVariedBy(std::string_view key);
/// The key of the setting that changes in a study.
std::string holderOf(std::string_view key);
bool isFactorKey(std::string_view key);

/// Unset for a cell of a pass that the study lacks, or that cannot be read.
Value variedValue(const Study& study, std::string_view key);
/// Also throws InputError if the study lacks the pass.
void setVaried(Study& study, std::string_view key, const Value& value);

} // namespace seedbed
