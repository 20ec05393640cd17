#pragma once

#include "compute/stages/misalign/move_hits.h"
#include "compute/stages/misalign/sensors.h"

namespace seedbed {

/// 1 for each hit that its sensor records. The hits must be where they were read, so that they find their modules.
std::vector<std::uint32_t> flagRecordedHits(Host& host, const Hits<Host>& hits, const Detector<Host>& detector,
                                            const SensorPlan& plan);
Buffer<std::uint32_t> flagRecordedHits(Stream& stream, const Hits<Stream>& hits, const Detector<Stream>& detector,
                                       const SensorPlan& plan);

/// The ids of the others in one event, rising.
std::vector<std::uint64_t> unrecordedHitIds(const Study& study, const Dataset& data, const Event& event);

} // namespace seedbed
