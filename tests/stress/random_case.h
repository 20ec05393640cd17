#pragma once

#include "compute/base/device/device_info.h"
#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/job.h"

namespace seedbed::test::stress {

/// One combination of data and settings.
struct Case {
    Job job;
    std::shared_ptr<const Dataset> data;
    EventRange events;
    Study study;
};

/// A case that is valid on the device. A seed always gives the same one, for one device and compiler.
Case randomCase(std::uint64_t seed, const DeviceInfo& device);

/// Its job, sizes and settings, for a failure's message.
std::string describe(const Case& drawn);

} // namespace seedbed::test::stress
