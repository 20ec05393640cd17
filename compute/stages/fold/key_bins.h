#pragma once

#include "compute/base/primitives/group.h"
#include "compute/stages/fold/plan.h"

namespace seedbed {

/// Each row's bin, as Int32. NaN and missing values get `count()` + 1, so that they sort last.
Column binKeys(Host& host, const Column& column, const KeyBins& binning);
DeviceColumn binKeys(Stream& stream, const DeviceColumn& column, const KeyBins& binning);

} // namespace seedbed
