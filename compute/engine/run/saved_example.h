#pragma once

#include "compute/base/settings/study.h"

namespace seedbed {

/// A saved study names all its values, which would hold the field and the cuts fixed while its design changes. So in
/// one of an example, the restored values that only follow the description become suggestions again. No value changes.
Study withDesignFollowed(Study study);

} // namespace seedbed
