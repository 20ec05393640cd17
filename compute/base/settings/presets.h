#pragma once

#include "compute/base/settings/study_file.h"

namespace seedbed {

/// The built-in preset of this name, in any case; null if there is none.
const Preset* findPreset(std::string_view name);

/// The one that was made for this Dataset::format; null if none was.
const Preset* presetFitting(std::string_view format);

/// Its `tracks.*` and `field.*`: the detector, and how to follow tracks in it.
Study::Values trackingValuesOf(const Preset& preset);

/// Whether the study already has every value that applying the preset would give it, but for those of one stage.
bool hasValuesOf(const Study& study, const Preset& preset, StageId except);

} // namespace seedbed
