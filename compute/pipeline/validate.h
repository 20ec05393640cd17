#pragma once

#include "compute/base/device/device_info.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/job.h"

namespace seedbed {

/// All that is wrong with the settings that a job needs, those of earlier stages included. It is pure and quick, so
/// the window calls it on every edit. Without data, it checks what it can. No device means the reference.
std::vector<Problem> validate(const Study& study, const Job& job, const Dataset* data,
                              const std::optional<DeviceInfo>& device);

} // namespace seedbed
