// An example says what it is, so nothing of it needs to be measured or left to a preset.
#pragma once

#include "compute/base/settings/study_file.h"
#include "compute/input/simulate/description.h"

namespace seedbed {

/// That of the TPC for many close barrels, and that of the silicon tracker for all else.
const Preset& presetSuiting(const Description& description);

/// Adds the beam spot, the mass, and cuts and passes that reach the layers. It only ever widens a cut, so a design near
/// the usual one is judged under the usual cuts.
void suggestFor(const Description& description, Study::Values& suggested);

} // namespace seedbed
